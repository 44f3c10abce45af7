#pragma once

#include <span>

namespace levelmill {

// Spearman's rank correlation, ties sharing their mean rank. 0 where either side is constant.
double rank_correlation(std::span<const double> a, std::span<const double> b);

}  // namespace levelmill
