#include "core/io/table/table_reader.h"

#include <cmath>
#include <limits>

#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/io/input_file.h"
#include "core/io/table/cell_text.h"
#include "core/io/table/table_keys.h"
#include "core/io/table/text_file.h"
#include "core/kinds/tracks/track_input.h"
#include "core/kinds/wild_values.h"

namespace escm::io {
namespace {

constexpr int kRowsInBlock = 4096;

bool isTableFile(const std::filesystem::path& input) {
  return hasExtension(input, {".csv", ".tsv", ".tab", ".txt"}) && !is_directory(input);
}

/// Features x rows: NaN for a missing value, and infinity for a cell that is not a number.
Matrix featureValues(const TextTable& table, const TableLayout& layout, const Monitor& monitor) {
  Matrix values(std::ssize(layout.features), table.rowCount());
  parallelBlocks(table.rowCount(), kRowsInBlock, [&](int first, int count) {
    for (int row = first; row < first + count; ++row) {
      monitor.checkStop();
      for (int feature = 0; feature < values.rows(); ++feature) {
        const std::string_view cell = table.cell(row, layout.features[feature]);
        const std::optional<double> number = cellNumber(cell, layout.mark);
        const bool fits = number && std::abs(*number) <= std::numeric_limits<float>::max();
        values(feature, row) = fits ? static_cast<float>(*number) : isMissingCell(cell) ? NAN : INFINITY;
      }
    }
  });
  return values;
}

Error notANumber(const TextTable& table, const TableLayout& layout, int row, int column) {
  const std::string_view cell = table.cell(row, column);
  if (cellNumber(cell, layout.mark)) return table.cellError(row, column, "is past the limit of 3e38.");
  if (!isNumberCell(cell))
    return table.cellError(row, column,
                           "is not a number. Correct it, or choose the features with --variables.");
  return table.cellError(row, column,
                         fmt::format("does not have a decimal {}, as the table's other numbers do.",
                                     layout.mark == DecimalMark::Comma ? "comma" : "point"));
}

bool isHiddenRow(const TextTable& table, const TableLayout& layout, int row) {
  const std::optional<core::Sight> sight =
      layout.sight ? core::sightNamed(table.names()[*layout.sight]) : std::nullopt;
  if (!sight) return false;
  const std::string cell = foldedText(table.cell(row, *layout.sight));
  if (isMissingCell(cell)) return false;
  if (cell == "true" || cell == "false") return core::isHidden(*sight, cell == "true" ? 1 : 0);
  const std::optional<double> number = cellNumber(cell, layout.mark);
  if (!number) throw table.cellError(row, *layout.sight, "is neither true, false nor a number.");
  return core::isHidden(*sight, static_cast<float>(*number));
}

void fillSteps(Dataset& dataset, const TextTable& table, const TableLayout& layout, const Numbering& times,
               const Numbering& points, const Monitor& monitor) {
  requireMemory(
      4.0 * static_cast<double>(layout.features.size() + 1) *
          static_cast<double>(points.names.size() * times.names.size()),
      fmt::format("{}, with {} points at {} times,", table.source(), points.names.size(), times.names.size()),
      "Use fewer times, with --from and --to.");
  const Matrix values = featureValues(table, layout, monitor);
  dataset.steps.assign(times.names.size(), Matrix::Constant(values.rows(), std::ssize(points.names), NAN));
  std::vector<int> incomplete;
  for (int row = 0; row < table.rowCount(); ++row) {
    if (isHiddenRow(table, layout, row)) continue;
    if (values.col(row).allFinite()) {
      dataset.steps[times.ofRow[row]].col(points.ofRow[row]) = values.col(row);
      continue;
    }
    for (int feature = 0; feature < values.rows(); ++feature) {
      if (std::isinf(values(feature, row))) throw notANumber(table, layout, row, layout.features[feature]);
    }
    incomplete.push_back(row);
  }
  if (incomplete.empty()) return;
  if (2 * std::ssize(incomplete) > table.rowCount()) {
    Eigen::Index emptiest = 0;
    values.array().isNaN().rowwise().count().maxCoeff(&emptiest);
    throw Error(
        "{}: {} of {} rows lack a value, most often in column {}. Choose the features with --variables.",
        table.source(), incomplete.size(), table.rowCount(),
        quotedCell(table.names()[layout.features[emptiest]]));
  }
  dataset.notes.push_back(
      fmt::format("A point counts as absent where it lacks a value: {}{}.", table.place(incomplete.front()),
                  incomplete.size() > 1 ? fmt::format(" and {} more", incomplete.size() - 1) : ""));
}

/// Makes tracks of x and y by frame if they move as tracks do, and says which it was.
void settleKind(Dataset& dataset, const TableLayout& layout) {
  if (layout.positions && (layout.sight || core::movesLikeTracks(dataset.steps))) {
    dataset.notes.push_back(fmt::format("Read as tracks. For plain features, give --variables '{},{}'.",
                                        dataset.channels[0].name, dataset.channels[1].name));
    for (std::string& name : dataset.stepNames) {
      if (isNumberCell(name)) name.insert(0, "frame ");
    }
    if (!core::makeTracks(dataset)) throw Error("No point of {} is ever seen.", dataset.name);
    return;
  }
  if (layout.positions) {
    dataset.notes.emplace_back("Read as plain features, since x and y do not move as tracks do.");
  } else if (dataset.channels.size() == 2 && core::movesLikeTracks(dataset.steps)) {
    dataset.notes.emplace_back(
        "Read as plain features. Tracks need columns named frame, x and y, and no --variables.");
  }
  core::dropAbsurdValues(dataset);
}

Dataset readTable(std::span<const std::filesystem::path> files, const Selection& selection,
                  const Monitor& monitor) {
  Dataset dataset;
  dataset.name = files.front().stem();
  TextTable table(files, selection, monitor);
  const TableLayout layout = layOut(table, selection, dataset.notes);
  Numbering times = numberTimes(table, layout, selection, dataset.notes);
  monitor.checkStop();
  Numbering points = numberPoints(table, layout, times);
  fillSteps(dataset, table, layout, times, points, monitor);
  for (const int column : layout.features) dataset.channels.push_back({table.names()[column]});

  if (Numbering classes = layout.label ? numberClasses(table, *layout.label, layout.mark) : Numbering();
      !classes.names.empty()) {
    dataset.truth.assign(times.names.size(), Labels(points.names.size(), kNoLabel));
    for (int row = 0; row < table.rowCount(); ++row)
      dataset.truth[times.ofRow[row]][points.ofRow[row]] = classes.ofRow[row];
    dataset.truthNames = std::move(classes.names);
  }
  if (layout.time.empty()) {
    dataset.notes.emplace_back("No column is named as a time, so the table is one snapshot.");
  } else {
    dataset.stepNames = std::move(times.names);
  }
  dataset.pointNames = std::move(points.names);
  if (!table.encoding().empty())
    dataset.notes.push_back(fmt::format("The text was read as {}.", table.encoding()));
  settleKind(dataset, layout);
  return dataset;
}

}  // namespace

Reader tableReader() {
  return {"table", isTableFile, readTable};
}

std::vector<std::string> tableColumns(const std::filesystem::path& file) {
  if (!isTableFile(file)) return {};
  std::vector<std::string> names = findHeader(readTextFile(file, kHeaderBytes).text, {}).names;
  std::erase(names, "");
  return names;
}

}  // namespace escm::io
