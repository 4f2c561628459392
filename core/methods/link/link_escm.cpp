#include "core/methods/link/link_escm.h"

#include <algorithm>

#include "core/base/columns.h"
#include "core/base/parallel.h"
#include "core/base/quantile.h"
#include "core/cluster/odds_cut.h"
#include "core/methods/epochs.h"
#include "core/methods/link/expression_loss.h"
#include "core/methods/link/link_record.h"
#include "core/methods/link/values_to_cut.h"
#include "core/methods/model.h"

namespace escm::core {
namespace {

/// They sum to 1, without those that are too small to matter.
LinkValues coefficientsFrom(const LinkValues& weights) {
  constexpr float kLeastShare = 0.01F;
  const LinkValues kept = (weights > kLeastShare * weights.maxCoeff()).select(weights, 0);
  return kept / (kept.sum() + 1e-30F);
}

class LinkEscm {
 public:
  explicit LinkEscm(const Task& task) : task_(task) {}

  Solution solve() {
    const bool trains = !task_.model && recipe_.memory && training_.epochs > 0;
    const auto later = std::ranges::find_if(
        passages_, [&](const Passage& passage) { return trains && passage.written.end > recipe_.known; });
    const std::span<const Passage> first(passages_.begin(), later);
    const std::span<const Passage> rest(later, passages_.end());
    // With one snapshot there is no other to learn from.
    const int firstEpochs = trains && recipe_.known > 1 ? training_.epochs : 0;
    Epochs epochs{task_.monitor, solution_.loss, firstEpochs};
    for (const Passage& passage : rest) epochs.total += laterEpochs(passage);

    const std::function<void()> preview = [&] {
      write(first);
      cluster();
      task_.preview(solution_);
    };
    epochs.run(
        firstEpochs, [&] { return trainOn(first); }, task_.preview && rest.empty() ? preview : nullptr);
    write(first);
    for (const Passage& passage : rest) {
      epochs.run(laterEpochs(passage), [&] { return trainOn({&passage, 1}); });
      write({&passage, 1});
    }
    cluster();
    if (task_.keepModel || task_.model) solution_.model = std::make_shared<Model>(network_);
    if (task_.keepLinks)
      solution_.links =
          std::make_shared<LinkRecord>(problem_.links, problem_.origin, passages_, std::move(networks_));
    return std::move(solution_);
  }

 private:
  LinkNetwork startingNetwork() const {
    if (!task_.model)
      return recipe_.builtIn ? *recipe_.builtIn
                             : untrainedLinkNetwork(evidence_, training_.hidden, recipe_.seed);
    const auto& saved = std::get<LinkNetwork>(task_.model->network);
    if (saved.subject != evidence_.subject || saved.inputs != evidence_.inputs()) {
      throw Error(AtFault{"model"}, "The model takes {}, which this is not. Train one on data like this.",
                  task_.model->takes());
    }
    return saved;
  }

  /// Each new snapshot adds less to what is known, and so trains for less.
  int laterEpochs(const Passage& passage) const {
    const int seen = passage.written.end;
    return seen > count_ - recipe_.heldOut ? 0 : (training_.epochs + seen - 1) / seen;
  }

  LossTerms trainOn(std::span<const Passage> passages) {
    // Built-in weights change so little that the loss would show only which points were drawn, so they stay
    // the same.
    const std::size_t shown = recipe_.builtIn ? 0 : solution_.loss.size() * training_.batch;
    return trainer_.step(
        training_.batch, training_.rate, [&](int index, LinkPass& pass, TileEvidence& scratch) {
          task_.monitor.checkStop();
          return learnToExpress(
              anyExample(problem_, passages, training_, Random(recipe_.seed, shown + index)), pass, scratch);
        });
  }

  void write(std::span<const Passage> passages) {
    task_.monitor.report("Reading the links", passages.front().written.first, count_);
    parallelFor(static_cast<int>(passages.size()), [&](int i) {
      if (task_.keepLinks) networks_[&passages[i] - passages_.data()] = network_;
      write(passages[i]);
    });
  }

  void write(const Passage& passage) {
    const Stretch written = passage.written;
    std::vector<LinkTable> logOdds;
    for (int t = written.first; t < written.end; ++t)
      logOdds.emplace_back(kLinks, problem_.snapshots[t].size());
    std::vector<LinkTable> coefficients = logOdds;
    parallelBlocks(static_cast<int>(passage.points.size()), 64, [&](int first, int count) {
      task_.monitor.checkStop();
      LinkPass pass(network_, false);
      TileEvidence evidence;
      for (int index = first; index < first + count; ++index) {
        links_.read(passage.tileOf(index), passage.read, passage.bothWays, evidence);
        pass.read(evidence);
        for (int t = written.first; t < written.end; ++t) {
          const int column = links_.columns({t, t + 1})[passage.points[index]];
          if (column < 0) continue;
          const int step = t - passage.read.first;
          const LinkValues odds = pass.logOdds({step, step});
          const LinkValues weights =
              chancesOf(odds).max(1e-12F) *
              evidence.sheets.col(evidence.steps[step].own + evidence_.likeness.value_or(0)).array();
          logOdds[t - written.first].col(column) = odds;
          coefficients[t - written.first].col(column) = coefficientsFrom(weights);
        }
      }
    });
    parallelFor(written.size(), [&](int offset) {
      const int t = written.first + offset;
      solution_.snapshots[t].coefficients = asMatrix(coefficients[offset], t, passage);
      if (evidence_.judgesWholeCuts()) logOdds_[t] = asMatrix(logOdds[offset], t, passage);
    });
  }

  /// From a column of values for each point's candidates.
  SparseMatrix asMatrix(const LinkTable& table, int t, const Passage& passage) const {
    const std::vector<int>& points = problem_.snapshots[t].points;
    const std::vector<int>& columns = links_.columns({t, t + 1});
    return buildColumns(static_cast<int>(points.size()), [&] {
      return [&](int column, std::vector<Entry>& entries) {
        for (int link = 0; link < kLinks; ++link) {
          const int other = passage.candidates(link, passage.indices[points[column]]);
          if (other >= 0 && columns[other] >= 0 && table(link, column) != 0)
            entries.push_back({columns[other], table(link, column)});
        }
      };
    });
  }

  Matrix valuesToCut(int t) const {
    const Stretch read =
        std::ranges::find_if(passages_, [&](const Passage& one) { return t < one.written.end; })->read;
    return expressed(evidence_.series ? seriesAround(problem_, t, read) : problem_.snapshots[t].plain,
                     solution_.snapshots[t].coefficients);
  }

  void cluster() {
    task_.monitor.report("Clustering");
    if (evidence_.judgesWholeCuts()) return clusterByOdds();
    parallelFor(count_, [&](int t) {
      const Snapshot& snapshot = problem_.snapshots[t];
      SnapshotSolution& solved = solution_.snapshots[t];
      // The network may give all weight to a point's twins, so the present neighbours hold the graph
      // together.
      constexpr float kBacking = 0.15F;
      Affinity affinity = affinityAmongNeighbours(SparseMatrix(snapshot.size(), snapshot.size()),
                                                  snapshot.neighbours, snapshot.background);
      affinity.sparse = kBacking * affinity.sparse + (1 - kBacking) / 2 * symmetrised(solved.coefficients);
      solved.partition =
          cutGraph(task_, snapshot, std::move(affinity), snapshot.walk ? valuesToCut(t) : Matrix());
    });
  }

  void clusterByOdds() {
    const Monitor monitor = task_.monitor.silent();
    std::vector<int> counts(count_);
    const bool counting = recipe_.clusters == kAutoClusters;
    if (counting)
      parallelFor(count_, [&](int t) {
        counts[t] = OddsCut(logOdds_[t], problem_.snapshots[t].clusters, monitor).likeliestCount();
      });
    parallelFor(count_, [&](int t) {
      int clusters = problem_.snapshots[t].clusters;
      if (counting) {
        std::vector known(counts.begin(), counts.begin() + std::max(recipe_.known, t + 1));
        clusters = std::min(clusters, std::max(2, quantileOf(known, 0.5)));
      }
      const OddsCut cut(logOdds_[t], clusters, monitor);
      solution_.snapshots[t].partition = withGraph(task_, cut.partition(), cut.affinity());
    });
  }

  const Task& task_;
  const Recipe& recipe_ = task_.recipe;
  const Training& training_ = recipe_.training;
  const Problem& problem_ = task_.problem;
  const Links& links_ = *problem_.links;
  const LinkEvidence& evidence_ = links_.evidence();
  int count_ = static_cast<int>(problem_.snapshots.size());
  LinkNetwork network_ = startingNetwork();
  LinkTrainer trainer_{network_};
  std::vector<Passage> passages_ = passagesOf(links_, count_, recipe_.known, recipe_.memory, task_.monitor);
  std::vector<LinkNetwork> networks_ = std::vector<LinkNetwork>(passages_.size());
  std::vector<SparseMatrix> logOdds_ = std::vector<SparseMatrix>(count_);
  Solution solution_{std::vector<SnapshotSolution>(count_)};
};

}  // namespace

Solution solveWithLinks(const Task& task) {
  return LinkEscm(task).solve();
}

}  // namespace escm::core
