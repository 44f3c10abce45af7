// What `generate` says at the end of a run, or of a dry run.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/serial_time.h"
#include "generate/run.h"
#include "mill/forecast.h"

namespace levelmill::cli {

struct RunTimes {
  double seconds = 0;
  ProcessorTime processor;  // of the whole process
};

// A line for each part of a set's description that has no effect.
std::vector<std::string> warning_texts(const Job& job);

std::string run_text(const Job& job, const RunReport& report, const std::string& pack, const RunTimes& times);
Value print_run(const Job& job, const RunReport& report, const std::string& pack, const RunTimes& times);
// For a set that fell short.
std::string shortfall_text(const JobSet& set, const Outcome& outcome);

std::string forecast_text(const Job& job, std::span<const Forecast> forecasts);
Value print_forecast(const Job& job, std::span<const Forecast> forecasts);

}  // namespace levelmill::cli
