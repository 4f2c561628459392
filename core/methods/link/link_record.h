#pragma once

#include "core/methods/link/link_network.h"
#include "core/methods/link/passages.h"

namespace escm::core {

/// What a run's link network read, and its weights as they were for each passage.
struct LinkRecord {
  std::shared_ptr<const Links> links;
  std::vector<int> origin;
  std::vector<Passage> passages;
  std::vector<LinkNetwork> networks;
};

/// One link in one snapshot.
struct LinkMoment {
  int snapshot;
  /// Whether the run weighed this link. Any pair can be followed, but only candidates get a coefficient.
  bool candidate;
  /// The snapshot's own, by channel.
  Vector evidence;
  /// Of the reader who comes from the past, for each unit: its input, forget and output gates, and its cell.
  Vector input, forget, output, cell;
  /// The logistic function of the log-odds.
  float chance;
};

/// The link from one point of the data set to another, in each snapshot that holds both.
std::vector<LinkMoment> followLink(const LinkRecord& record, int from, int to);

}  // namespace escm::core
