// What the Python package asks of the program, with no Python in it. Levels, keys, options and reports are
// JSON text. What a call gives once it is interrupted means nothing.
#pragma once

#include <memory>
#include <optional>

#include "games/arrays.h"

namespace levelmill {
class Interrupt;
struct Job;
}  // namespace levelmill

namespace levelmill::python {

// As `solve --json` and `verify --json` print them.
std::string solve_level(const std::string& level, const std::string& options, Interrupt& interrupt);
std::string verify_level(const std::string& level, const std::string& options, Interrupt& interrupt);
// A contact sheet, as SVG.
std::string draw_levels(const std::vector<std::string>& levels);
// The rule set that a table's `rules` holds or names, in full.
std::string card_rules(const std::string& keys);

// Levels of one frame, as arrays.
struct Piece {
  std::string frame;  // {keys, model, techniques, id_letter}; the keys include `game`
  std::string set;
  Arrays arrays;
  // By the name of an array: the texts of which it holds indexes.
  std::map<std::string, std::vector<std::string>> texts;
};
using Put = std::function<void(Piece)>;

struct Boards {
  std::string keys;  // `game` among them
  Grids grids;
  std::vector<std::string> own_keys;  // none, or a table for each board
};

Piece solve_piece(const Boards& boards, const std::string& options, Interrupt& interrupt);
// Whether their solutions are sequences, and not grids.
bool take_sequences(const Boards& boards);
Arrays check_grids(const Boards& boards, const Grids& solutions, Interrupt& interrupt);
Arrays check_sequences(const Boards& boards, const int16_t* cells, size_t steps, Interrupt& interrupt);
// The keys of the first board's level, with `solution` where the grid is one in form.
std::string first_level(const Boards& boards, const std::optional<Grids>& solutions);

// Copies signed integers of 1, 2, 4 or 8 bytes, and says whether they all fit.
bool copy_codes(const void* numbers, size_t number_bytes, std::span<int8_t> codes, Interrupt& interrupt);

// From 16 bytes each to kIdLength code points each, as NumPy stores text.
inline constexpr size_t kIdLength = 33;
void write_ids(std::span<const uint8_t> ids, std::span<const uint8_t> letters, uint32_t* text,
               Interrupt& interrupt);

// The sets named, or all. Gives {playing_order}.
std::string read_pieces(const std::string& pack, const std::vector<std::string>& sets, const Put& put,
                        Interrupt& interrupt);

struct ReadyJob {
  std::shared_ptr<const Job> job;
  std::vector<std::string> warnings;
};
// With no `text`, it reads the file. Once it is interrupted, it throws and gives no job.
ReadyJob ready_job(const std::string& path, const std::optional<std::string>& text,
                   const std::optional<std::string>& seed, const std::string& model,
                   const Interrupt& interrupt);

struct PackOptions {
  std::string path;
  bool resume = false;
  bool force = false;
  bool compress = false;
};
// Both give {count, sets: [{name, game, count, requested, exhausted, shortfall}]}.
std::string generate_pack(const Job& job, const std::vector<std::string>& exclude, const PackOptions& pack,
                          Interrupt& interrupt);
std::string generate_pieces(const Job& job, const std::vector<std::string>& exclude, const Put& put,
                            Interrupt& interrupt);

}  // namespace levelmill::python
