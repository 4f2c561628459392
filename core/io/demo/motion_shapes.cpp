#include "core/io/demo/motion_shapes.h"

#include <cmath>
#include <numbers>

namespace escm::io {
namespace {

using Corner = Eigen::Vector3d;

Wire closedWire(Wire wire) {
  wire.push_back(wire.front());
  return wire;
}

Wire ringWire(const Corner& centre, const Corner& first, const Corner& second, int corners) {
  Wire wire;
  for (int corner = 0; corner < corners; ++corner) {
    const double angle = 2 * std::numbers::pi * corner / corners;
    wire.emplace_back(centre + std::cos(angle) * first + std::sin(angle) * second);
  }
  return closedWire(wire);
}

Wire levelRing(const Corner& centre, double radius, int corners) {
  return ringWire(centre, {radius, 0, 0}, {0, 0, radius}, corners);
}

/// Two closed wires, joined corner to corner.
void addLoft(WireModel& model, const Wire& first, const Wire& second) {
  model.push_back(first);
  model.push_back(second);
  for (std::size_t corner = 1; corner < first.size(); ++corner)
    model.push_back({first[corner], second[corner]});
}

/// A side view, given its thickness about z.
void addPrism(WireModel& model, const std::vector<Eigen::Vector2d>& side, const Corner& place, double width) {
  Wire near;
  Wire far;
  for (const Eigen::Vector2d& corner : side) {
    near.emplace_back(place + Corner(corner.x(), corner.y(), width / 2));
    far.emplace_back(place + Corner(corner.x(), corner.y(), -width / 2));
  }
  addLoft(model, closedWire(near), closedWire(far));
}

void addFirTree(WireModel& model, const Corner& foot, double height) {
  const Wire skirt = levelRing(foot + Corner(0, height / 4, 0), height / 4, 5);
  const Corner top = foot + Corner(0, height, 0);
  model.push_back(skirt);
  for (std::size_t corner = 1; corner < skirt.size(); ++corner) model.push_back({skirt[corner], top});
  model.push_back({foot, foot + Corner(0, height / 4, 0)});
}

}  // namespace

WireModel villageModel() {
  WireModel model;
  addPrism(model, {{-1.8, 0}, {1.8, 0}, {1.8, 2.3}, {0, 3.9}, {-1.8, 2.3}}, {-7.5, 0, -4.5}, 3);
  model.push_back({{-8, 0, -3}, {-8, 1.6, -3}, {-7, 1.6, -3}, {-7, 0, -3}});
  addFirTree(model, {-2.5, 0, -6}, 4);
  addFirTree(model, {2.5, 0, -5}, 3.2);
  const Corner tower = windmillHub() - Corner(0, 0, 1.2);
  addLoft(model, levelRing({tower.x(), 0, tower.z()}, 1.4, 5), levelRing(tower, 0.7, 5));
  for (const double kerb : {0.2, 4.8}) model.push_back({{-10, 0, kerb}, {10, 0, kerb}});
  return model;
}

WireModel lorryModel() {
  WireModel model;
  addPrism(model, {{-2.6, 0.6}, {2.6, 0.6}, {2.6, 1.6}, {2, 2.6}, {0.7, 2.6}, {0.7, 1.2}, {-2.6, 1.2}},
           {0, 0, 0}, 2);
  for (const double axle : {-1.6, 1.6}) {
    for (const double side : {-1.05, 1.05}) {
      model.push_back(ringWire({axle, 0.55, side}, {0.55, 0, 0}, {0, 0.55, 0}, 8));
    }
  }
  return model;
}

WireModel crateModel() {
  WireModel model;
  addPrism(model, {{-2.3, 1.3}, {-0.3, 1.3}, {-0.3, 2.9}, {-2.3, 2.9}}, {0, 0, 0}, 1.6);
  return model;
}

WireModel aeroplaneModel() {
  WireModel model;
  addPrism(model, {{2.6, 0}, {1.7, 0.5}, {-2.6, 0.3}, {-1.2, -0.3}, {1.8, -0.4}}, {0, 0, 0}, 0.7);
  model.push_back({{-1.5, 0.35, 0}, {-2.4, 1.5, 0}, {-2.9, 1.5, 0}, {-2.6, 0.3, 0}});
  for (const double side : {-1, 1}) {
    model.push_back(
        {{1.1, 0, 0.35 * side}, {-0.2, 0.3, 3.2 * side}, {-0.9, 0.3, 3.2 * side}, {-0.4, 0, 0.35 * side}});
    model.push_back({{-1.9, 0.2, 0.35 * side}, {-2.7, 0.3, 1.3 * side}, {-2.6, 0.3, 0.35 * side}});
  }
  return model;
}

WireModel sailsModel() {
  WireModel model{{{0, 0, -0.6}, {0, 0, 0.9}}};
  Corner along = Corner::UnitX();
  for (int sail = 0; sail < 4; ++sail) {
    // Each sail leans out of the plane, as real ones do to catch the wind.
    const Corner across(-along.y(), along.x(), 0.8);
    model.push_back({0.2 * along, 3 * along, 3 * along + 0.9 * across, along + 0.9 * across, along});
    model.push_back({2 * along, 2 * along + 0.9 * across});
    along = Corner(-along.y(), along.x(), 0);
  }
  return model;
}

WireModel boatModel() {
  WireModel model;
  addLoft(model,
          closedWire({{2.2, 0.7, 0}, {0.7, 0.6, 0.8}, {-1.8, 0.6, 0.7}, {-1.8, 0.6, -0.7}, {0.7, 0.6, -0.8}}),
          closedWire({{1.4, 0, 0}, {0.5, 0, 0.4}, {-1.5, 0, 0.4}, {-1.5, 0, -0.4}, {0.5, 0, -0.4}}));
  model.push_back({{0.3, 0.6, 0}, {0.3, 3.6, 0}, {-1.6, 1, 0.6}, {0.3, 1, 0}});
  model.push_back({{0.4, 3.3, 0}, {2.1, 0.8, 0}, {0.6, 1, 0.5}, {0.4, 3.3, 0}});
  return model;
}

WireModel balloonModel() {
  WireModel model{levelRing({0, 0, 0}, 1.5, 8)};
  const Wire rim = levelRing({0, 0, 0}, 1, 6);
  for (std::size_t rib = 1; rib < rim.size(); ++rib) {
    Wire& wire = model.emplace_back();
    for (const auto& [radius, height] :
         {std::pair{0.2, 1.5}, {1.0, 1.1}, {1.5, 0.1}, {1.2, -0.9}, {0.35, -2.1}}) {
      wire.emplace_back(radius * rim[rib] + Corner(0, height, 0));
    }
  }
  addLoft(model, levelRing({0, -2.3, 0}, 0.45, 4), levelRing({0, -2.9, 0}, 0.4, 4));
  return model;
}

}  // namespace escm::io
