#include <fcntl.h>

#include <filesystem>
#include <sstream>

#include "base/random.h"
#include "kernels/fletcher.h"
#include "pack/reader.h"
#include "pack/writer.h"
#include "tests/support/helpers.h"

namespace levelmill {
namespace {

uint32_t plain_fletcher32(const std::vector<uint8_t>& bytes) {
  uint32_t sum = 0;
  uint32_t sums = 0;
  const auto carry = [](uint32_t value) { return (value & 0xFFFF) + (value >> 16); };
  for (size_t i = 0; i < bytes.size(); i += 2) {
    sum = carry(sum + (bytes[i] << 8) + (i + 1 < bytes.size() ? bytes[i + 1] : 0));
    sums = carry(sums + sum);
  }
  return sums << 16 | sum;
}

TEST(Fletcher, AgreesWithThePlainSum) {
  test::on_every_target([] {
    Random random(3);
    for (int trial = 0; trial < 90; ++trial) {
      std::vector<uint8_t> bytes(random.below(trial % 2 == 0 ? 100 : 40000), trial % 3 == 0 ? 0xFF : 0);
      for (size_t i = 0; trial % 3 == 1 && i < bytes.size(); ++i)
        bytes[i] = static_cast<uint8_t>(random.next());
      ASSERT_EQ(kernels::fletcher32(bytes), plain_fletcher32(bytes)) << trial;
    }
  });
}

class PackFile : public testing::TestWithParam<bool> {
 protected:
  ~PackFile() override { std::filesystem::remove(path_); }

  static Rows random_rows(size_t count) {
    Rows rows({Column::bytes_of("board", 50),
               {"par", ColumnType::u16},
               {"split", ColumnType::text, 5},
               Column::unsigned_of("n", 130)});
    rows.resize(count);
    Random random(4);
    for (size_t c = 0; c < rows.schema().size(); ++c) {
      for (uint8_t& byte : rows.bytes(c)) byte = static_cast<uint8_t>('a' + random.below(4));
    }
    return rows;
  }

  static bool same(const Rows& a, const Rows& b) {
    bool result = a.schema() == b.schema();
    for (size_t c = 0; result && c < a.schema().size(); ++c)
      result = std::ranges::equal(a.bytes(c), b.bytes(c));
    return result;
  }

  std::string write(const Rows& rows, size_t batch) const {
    PackWriter writer(path_, path_, header_);
    writer.begin_set("só", rows.schema(), rows.size());
    for (size_t first = 0; first < rows.size(); first += batch) {
      Rows part(rows.schema());
      part.append(rows, first, std::min(batch, rows.size() - first));
      writer.append(part);
      if (first == batch) writer.flush();  // as a checkpoint does
    }
    writer.end_set({.game = "lights", .exhausted = true}, {{"one", "", "three"}, {}});
    writer.close();
    return (std::ostringstream() << std::ifstream(path_).rdbuf()).str();
  }

  Rows read() const {
    const PackReader pack(path_);
    EXPECT_EQ(pack.header(), header_);
    EXPECT_EQ(pack.sets().at(0).name, "só");
    EXPECT_TRUE(pack.sets()[0].exhausted);
    EXPECT_EQ(pack.tables(0).frames, (std::vector<std::string>{"one", "", "three"}));
    Rows rows(pack.sets()[0].schema);
    for (size_t chunk = 0; chunk < pack.chunks(0); ++chunk) {
      const Rows part = pack.read_chunk(0, chunk);
      rows.append(part, 0, part.size());
    }
    return rows;
  }

  std::string path_ = testing::TempDir() + "levelmill-" + std::to_string(getpid()) + ".h5";
  PackHeader header_{.command = "generate", .job = "seed = 1", .compressed = GetParam()};
};

TEST_P(PackFile, ReadsBackAndDoesNotDependOnBatches) {
  for (const size_t count : {0, 1, 30001}) {
    const Rows rows = random_rows(count);
    EXPECT_TRUE(write(rows, 14000) == write(rows, 77));
    EXPECT_TRUE(same(read(), rows));
  }
}

TEST_P(PackFile, AnUnfinishedFileHoldsItsChunks) {
  const Rows rows = random_rows(30001);
  PackWriter writer(path_, path_, header_);
  writer.begin_set("s", rows.schema(), 100000);
  writer.append(rows);
  writer.flush();
  const File file(path_, O_RDONLY);
  Rows found(rows.schema());
  for (StoredChunk chunk : writer.chunks().at(0)) {
    const Rows part = read_stored_chunk(file, chunk, rows.schema(), GetParam()).value();
    found.append(part, 0, part.size());
    ++chunk.columns[1].offset;
    EXPECT_FALSE(read_stored_chunk(file, chunk, rows.schema(), GetParam()));
  }
  EXPECT_GT(found.size(), 0);
  found.append(writer.pending_rows(), 0, writer.pending_rows().size());
  EXPECT_TRUE(same(found, rows));
}

INSTANTIATE_TEST_SUITE_P(Compressed, PackFile, testing::Bool());

}  // namespace
}  // namespace levelmill
