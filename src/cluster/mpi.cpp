// The cluster over MPI. One thread of each rank does all the talking, and it polls and sleeps, because a
// blocking MPI call would spin on a core that could be making levels.
#include <mpi.h>
#include <tbb/concurrent_queue.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cstring>
#include <list>
#include <map>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "base/error.h"
#include "cluster/join.h"
#include "cluster/launch.h"

namespace levelmill {
namespace {

enum class Tag : uint8_t { order, reply, abandon, quit };

// On the wire: the payload, then the ticket that pairs a reply with its order.
struct Message {
  int rank;
  Tag tag;
  uint64_t ticket;
  std::string payload;
};

class Post {
 public:
  // From any thread.
  void send(Message message) {
    message.payload.append(reinterpret_cast<const char*>(&message.ticket), sizeof message.ticket);
    const std::lock_guard lock(mutex_);
    waiting_.push_back({std::move(message), MPI_REQUEST_NULL});
  }

  // Sends and receives until `done` holds and nothing is left to send.
  template <class Receive, class Done>
  void run(Receive receive, Done done) {
    while (true) {
      const bool last = done();
      if (!push() && last) return;
      if (std::optional<Message> message = pull()) {
        receive(*message);
      } else {
        std::this_thread::sleep_for(std::chrono::microseconds(200));
      }
    }
  }

 private:
  struct Outgoing {
    Message message;
    MPI_Request request;
  };

  // Whether anything is still on its way.
  bool push() {
    const std::lock_guard lock(mutex_);
    for (auto& [message, request] : waiting_) {
      MPI_Isend(message.payload.data(), static_cast<int>(message.payload.size()), MPI_BYTE, message.rank,
                static_cast<int>(message.tag), MPI_COMM_WORLD, &request);
    }
    sending_.splice(sending_.end(), waiting_);
    sending_.remove_if([](Outgoing& outgoing) {
      int sent = 0;
      MPI_Test(&outgoing.request, &sent, MPI_STATUS_IGNORE);
      return sent != 0;
    });
    return !sending_.empty();
  }

  static std::optional<Message> pull() {
    int arrived = 0;
    MPI_Status status;
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &arrived, &status);
    if (arrived == 0) return std::nullopt;
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    Message message{status.MPI_SOURCE, static_cast<Tag>(status.MPI_TAG), 0, std::string(size, '\0')};
    MPI_Recv(message.payload.data(), size, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    const size_t end = size - sizeof message.ticket;
    std::memcpy(&message.ticket, &message.payload[end], sizeof message.ticket);
    message.payload.resize(end);
    return message;
  }

  std::mutex mutex_;
  std::list<Outgoing> waiting_;
  std::list<Outgoing> sending_;
};

class MpiCluster final : public Cluster {
 public:
  MpiCluster() : threads_(tbb::this_task_arena::max_concurrency()) {
    int support = 0;
    int ranks = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &support);
    if (support < MPI_THREAD_SERIALIZED) throw SystemError("this MPI library does not support threads");
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    room_.resize(ranks);
    MPI_Gather(&threads_, 1, MPI_INT, room_.data(), 1, MPI_INT, 0, MPI_COMM_WORLD);
    if (!is_root()) return;
    room_[0] = 0;
    for (int& room : room_) {
      remote_threads_ += room;
      room *= kOrdersEachThread;
    }
    talker_ = std::thread([this] {
      const auto all_answered = [this] {
        const std::lock_guard lock(mutex_);
        return leaving_ && promises_.empty();
      };
      post_.run([this](Message& reply) { take_reply(reply); }, all_answered);
    });
  }
  MpiCluster(const MpiCluster&) = delete;
  MpiCluster& operator=(const MpiCluster&) = delete;

  ~MpiCluster() override {
    if (is_root()) {
      tell_all(Tag::quit);
      leaving_ = true;
      talker_.join();
    }
    MPI_Finalize();
  }

  bool is_root() const override { return rank_ == 0; }
  int remote_threads() const override { return remote_threads_; }

  std::optional<std::future<std::string>> try_send(std::string order) override {
    const std::lock_guard lock(mutex_);
    const auto roomiest = std::ranges::max_element(room_);
    if (*roomiest == 0) return std::nullopt;
    --*roomiest;
    post_.send({static_cast<int>(roomiest - room_.begin()), Tag::order, ++last_ticket_, std::move(order)});
    return promises_[last_ticket_].get_future();
  }

  void abandon_orders() override { tell_all(Tag::abandon); }

  void serve(const Handler& handler) override {
    std::vector<std::thread> workers;
    workers.reserve(threads_);
    Queue queue;
    for (int i = 0; i < threads_; ++i) {
      workers.emplace_back([&] {
        // An arena of one, so that a solver's own parallel loops add no threads.
        tbb::task_arena(1).execute([&] {
          for (Work work; queue.pop(work), work.abandoned;) {
            post_.send({0, Tag::reply, work.ticket, handler(work.order, *work.abandoned)});
            --unanswered_;
          }
        });
      });
    }
    auto abandoned = std::make_shared<std::atomic<bool>>(false);
    const auto receive = [&](Message& message) {
      if (message.tag == Tag::order) {
        ++unanswered_;
        return queue.push({message.ticket, std::move(message.payload), abandoned});
      }
      *std::exchange(abandoned, std::make_shared<std::atomic<bool>>(false)) = true;
      if (message.tag == Tag::quit) leaving_ = true;
    };
    post_.run(receive, [&] { return leaving_ && unanswered_ == 0; });
    for (size_t i = 0; i < workers.size(); ++i) queue.push({});
    for (std::thread& worker : workers) worker.join();
  }

 private:
  // A rank has orders in hand for when its threads come free, since the root sends more only between its own
  // blocks.
  static constexpr int kOrdersEachThread = 3;

  struct Work {
    uint64_t ticket = 0;
    std::string order;
    std::shared_ptr<std::atomic<bool>> abandoned;  // null tells a worker to end
  };
  using Queue = tbb::concurrent_bounded_queue<Work>;

  void tell_all(Tag tag) {
    for (int rank = 1; rank < static_cast<int>(room_.size()); ++rank) post_.send({rank, tag, 0, {}});
  }

  void take_reply(Message& reply) {
    const std::lock_guard lock(mutex_);
    promises_.extract(reply.ticket).mapped().set_value(std::move(reply.payload));
    ++room_[reply.rank];
  }

  int threads_;
  int rank_ = 0;
  Post post_;
  std::atomic<bool> leaving_ = false;
  std::atomic<int> unanswered_ = 0;

  // The root's.
  int remote_threads_ = 0;
  std::thread talker_;
  std::mutex mutex_;
  std::vector<int> room_;  // how many more orders each rank may be sent
  uint64_t last_ticket_ = 0;
  std::map<uint64_t, std::promise<std::string>> promises_;
};

}  // namespace

std::unique_ptr<Cluster> join_cluster() {
  return read_launch().may_have_other_ranks() ? std::make_unique<MpiCluster>() : nullptr;
}

}  // namespace levelmill
