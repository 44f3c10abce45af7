// Other machines that make blocks for this one. The mill knows them only through this interface.
#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <optional>
#include <string>
#include <string_view>

namespace levelmill {

class Cluster {
 public:
  virtual ~Cluster() = default;

  // Rank 0 runs the scheduler and writes the pack. The others serve.
  virtual bool is_root() const = 0;

  // ---- On the root
  virtual int remote_threads() const = 0;
  // Sends an order to a rank that has room for it, if there is one.
  virtual std::optional<std::future<std::string>> try_send(std::string order) = 0;
  // The replies to all orders so far are no longer wanted.
  virtual void abandon_orders() = 0;

  // ---- Elsewhere: answers orders, several at a time, until the root has gone.
  using Handler = std::function<std::string(std::string_view order, const std::atomic<bool>& abandoned)>;
  virtual void serve(const Handler& handler) = 0;
};

}  // namespace levelmill
