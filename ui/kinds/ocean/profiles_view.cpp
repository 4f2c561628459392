#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/kinds/ocean/levels.h"
#include "core/kinds/ocean/profile.h"
#include "ui/kinds/ocean/column_view.h"
#include "ui/kinds/ocean/ocean_views.h"

namespace escm::ui {
namespace {

/// Cells whose profiles are summed up together: a class, the selection, or all of them.
struct ProfileGroup {
  int label = kNoLabel;
  std::vector<int> points;

  bool operator==(const ProfileGroup&) const = default;
};

struct ProfileRequest {
  std::shared_ptr<const WaterColumns> columns;
  std::vector<ProfileGroup> groups;

  bool operator==(const ProfileRequest&) const = default;
};

struct GroupProfiles {
  ProfileRequest request;
  /// By field, then group.
  std::vector<std::vector<core::Profile>> profiles;
};

GroupProfiles profilesOfGroups(const ProfileRequest& request, const Monitor& monitor) {
  GroupProfiles found{request, {}};
  for (const io::ColumnField& field : request.columns->fields) {
    std::vector<core::Profile>& ofField = found.profiles.emplace_back();
    for (const ProfileGroup& group : request.groups) {
      monitor.checkStop();
      ofField.push_back(core::profileOf(field.means, group.points));
    }
  }
  return found;
}

QPolygonF profileLine(const QCPAxisRect* rect, const Vector& values, const std::vector<double>& levels) {
  QPolygonF line;
  for (Eigen::Index level = 0; level < values.size(); ++level) {
    if (!std::isnan(values[level])) line.append(toPixel(rect, {values[level], levels[level]}));
  }
  return line;
}

class ProfilesView : public ColumnView {
 public:
  explicit ProfilesView(Workspace& workspace)
      : ColumnView(workspace, Change::Brush | Change::Pick),
        profiles_([this] { invalidate(Change::Results); }) {
    plot().setDrag(Drag::Box);
  }

  bool busy() const override { return ColumnView::busy() || profiles_.busy(); }

 private:
  void refresh(Changes changes) override {
    if (changes.testFlag(Change::Data)) profiles_.reset(1);
    ColumnView::refresh(changes);
  }

  void prepare() override {
    if (!columns() || columns()->steps != steps()) return;
    ProfileRequest request{columns(), {}};
    if (const SnapshotResult* snapshot = workspace().snapshot(side())) {
      for (int label = 0; label < workspace().result(side())->clusters; ++label) {
        request.groups.push_back({label, pointsOfClass(*snapshot, label)});
      }
    }
    std::vector<int> others = workspace().brushed();
    if (others.empty() && request.groups.empty()) {
      others.resize(workspace().dataset()->pointCount());
      std::iota(others.begin(), others.end(), 0);
    }
    if (!others.empty()) request.groups.push_back({kNoLabel, std::move(others)});
    profiles_.get(request, [request](const Monitor& monitor) { return profilesOfGroups(request, monitor); });
  }

  void build() override {
    const std::shared_ptr<const GroupProfiles> found = profiles_.latest();
    if (!columns() || !found) return explainWait();
    const std::string dates = core::describeSteps(*workspace().dataset(), found->request.columns->steps);
    setCaption(QString::fromStdString(dates) +
               ": median, and the band from 10 to 90 % of the cells. Classes were found on the dashed line.");
    for (std::size_t field = 0; field < found->profiles.size(); ++field) addField(found, field);
    Key key = classKeyIfExporting(plot(), workspace());
    const Theme& theme = plot().theme();
    if (!workspace().brushed().empty()) key.entries.push_back({"Selection", theme.text.rgb()});
    if (workspace().picked() != kNoPoint) key.entries.push_back({"Clicked cell", theme.alarm.rgb()});
    plot().setKey(std::move(key));
  }

  void addField(const std::shared_ptr<const GroupProfiles>& found, std::size_t field) {
    const io::ColumnField& column = found->request.columns->fields[field];
    const GridGeometry& grid = workspace().dataset()->as<GridGeometry>();
    const Vector picked =
        workspace().picked() == kNoPoint ? Vector() : Vector(column.means.row(workspace().picked()));
    QCPAxisRect* rect = addDepthAxes(quantityLabel(column.channel), {});
    ValueRange range;
    range.include(picked);
    for (const core::Profile& profile : found->profiles[field]) {
      range.include(profile.low);
      range.include(profile.high);
    }
    range.showOn(rect->axis(QCPAxis::atBottom));
    markClusteredLevels(rect);

    plot().addDrawing(rect, [this, rect, found, field, picked, levels = grid.levels](QPainter& painter) {
      const std::vector<core::Profile>& profiles = found->profiles[field];
      const auto colourOfGroup = [&](std::size_t group) {
        const int label = found->request.groups[group].label;
        return label == kNoLabel ? plot().theme().text : clusterColour(label);
      };
      painter.setRenderHint(QPainter::Antialiasing);
      painter.setPen(Qt::NoPen);
      for (std::size_t group = 0; group < profiles.size(); ++group) {
        QPolygonF band = profileLine(rect, profiles[group].low, levels);
        std::reverse(band.begin(), band.end());
        painter.setBrush(withAlpha(colourOfGroup(group), 55));
        painter.drawPolygon(band + profileLine(rect, profiles[group].high, levels));
      }
      for (std::size_t group = 0; group < profiles.size(); ++group) {
        painter.setPen(QPen(colourOfGroup(group), 2));
        painter.drawPolyline(profileLine(rect, profiles[group].median, levels));
      }
      painter.setPen(QPen(plot().theme().alarm, 1.5));
      painter.drawPolyline(profileLine(rect, picked, levels));
    });

    // Cells are brushed by their values on the line where they were clustered.
    const double level = grid.selection.levels.front();
    PointCloud cells;
    for (const float value : column.means.col(core::nearestLevel(grid.levels, level))) {
      cells.positions.emplace_back(value, level);
    }
    plot().addPoints(rect, std::move(cells));
  }

  Prepared<ProfileRequest, GroupProfiles> profiles_;
};

}  // namespace

ViewSpec profilesViewSpec() {
  return {"Profiles", "What lies above and below each class? Median profiles, with their spread.",
          hasWaterColumn, [](Workspace& workspace) { return new ProfilesView(workspace); }};
}

}  // namespace escm::ui
