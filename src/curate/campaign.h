// Curating: from a pool of packs to a campaign, a pack of levels in playing order.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/output_file.h"
#include "curate/calendar.h"
#include "curate/chapters.h"
#include "curate/picker.h"

namespace levelmill {

struct CampaignRequest {
  std::vector<std::string> packs;
  std::vector<std::string> sets;  // none for all
  std::vector<std::string> exclude;
  std::string keep;   // the campaign to extend, if any
  std::string model;  // a model file, if any
  std::string seed;
  std::optional<uint64_t> count;  // those kept included. Chapters may stand in for it
  Chapters chapters;
  std::optional<std::string> curve;
  std::vector<std::string> filters;
  std::optional<Day> start;
  Spacing spacing;
  bool compress = false;
};

// A run of levels, counted from 1, that are all too easy or all too hard.
struct OffCurve {
  Range levels;
  Range wanted;
  Range got;
};

struct ChapterReport {
  std::string name;
  uint64_t requested = 0;
  std::vector<uint8_t> difficulties;  // one for each of its levels
  std::string shortfall;
};

struct CampaignReport {
  uint64_t count = 0;
  uint64_t requested = 0;
  uint64_t kept = 0;
  uint64_t pool = 0;
  std::string shortfall;  // why `count` is under the request's
  bool mixes_models = false;
  std::vector<uint8_t> difficulties;  // in playing order
  std::vector<OffCurve> off_curve;
  std::vector<uint64_t> crowded;  // levels too soon after a like one
  std::vector<ChapterReport> chapters;
  std::string first_date;
  std::string last_date;
};

CampaignReport curate(const CampaignRequest& request, const OutputFile& output);

}  // namespace levelmill
