#pragma once

#include <span>
#include <string>

#include "tools/experiments/balance/findings.h"
#include "tools/experiments/balance/people.h"

// Figures and answers, as the terminal and the page both show them. All is plain text.
namespace tablut {

/// "62". Nearly all is not rounded to all, nor nearly none to none.
std::string points(double share);
/// "62%".
std::string percent(double share);
/// The same, but never certain.
std::string describe_probability(double probability);
/// "62% (55–69)".
std::string describe(double share, const Interval& interval);
std::string describe(const Estimate& estimate);
/// "49% (±3, in 966 games)".
std::string describe(const PeopleScore& people);
/// "64 visits", "1/4 of training", "White 16, Black 64 visits" or "alphabeta, 1,000 nodes".
std::string describe(const Pairing& pairing);
/// The same, with the visits even of a share of training.
std::string describe_fully(const Pairing& pairing);

/// Who is favoured, and how surely.
std::string verdict_of(const Findings& variant);
/// What a report opens with: the one variant's verdict, or which of several is the fairest.
std::string conclusion_of(std::span<const Findings> variants);
/// At which strength the program is nearest to people, and how near. Empty unless people's games
/// of several of the variants were counted.
std::string conclusion_on_people(std::span<const Findings> variants);

}  // namespace tablut
