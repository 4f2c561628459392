#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QSlider>
#include <algorithm>
#include <array>

#include "core/io/demo/motion_demo.h"
#include "ui/teaching/teaching.h"

namespace escm::ui {
namespace {

/// In pixels. The steps are fine where a little more noise matters most.
constexpr std::array kNoiseLevels{0.0, 0.1, 0.2, 0.3, 0.5, 0.75,
                                  1.0, 1.5, 2.0, 3.0, 5.0, io::MotionScene::kMostNoise};

class SceneControls : public QWidget {
 public:
  SceneControls(const io::MotionScene& scene, std::function<void(std::string)> changed)
      : scene_(scene), changed_(std::move(changed)) {
    grid_->setContentsMargins({});
    const auto noiseLevel =
        std::lower_bound(kNoiseLevels.begin(), kNoiseLevels.end() - 1, scene.noise) - kNoiseLevels.begin();
    QSlider* objects =
        addSlider("Objects", "Rigid motions in the scene: the true number of clusters, k.", objectsText_);
    objects->setRange(io::MotionScene::kFewestObjects, io::MotionScene::kMostObjects);
    objects->setValue(scene.objects);
    QSlider* noise = addSlider("Noise", "The standard deviation of the tracking error.", noiseText_);
    noise->setRange(0, kNoiseLevels.size() - 1);
    noise->setValue(static_cast<int>(noiseLevel));
    auto* change = new QCheckBox("The crate comes off the lorry");
    change->setToolTip(
        "Half-way through, the crate's points stop moving with the lorry and join the village.");
    change->setChecked(scene.change);
    grid_->addWidget(change, grid_->rowCount(), 0, 1, 3);
    showValues();

    connect(objects, &QSlider::valueChanged, this, [this](int count) { set(scene_.objects, count); });
    connect(noise, &QSlider::valueChanged, this,
            [this](int level) { set(scene_.noise, kNoiseLevels[level]); });
    connect(change, &QCheckBox::toggled, this, [this](bool on) { set(scene_.change, on); });
  }

 private:
  QSlider* addSlider(const QString& name, const QString& help, QLabel* value) {
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setAccessibleName(name);
    slider->setToolTip(help);
    slider->setPageStep(1);
    value->setMinimumWidth(fontMetrics().horizontalAdvance("0.75 px"));
    value->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    const int row = grid_->rowCount();
    grid_->addWidget(new QLabel(name), row, 0);
    grid_->addWidget(slider, row, 1);
    grid_->addWidget(value, row, 2);
    return slider;
  }

  template <typename Value>
  void set(Value& setting, Value value) {
    setting = value;
    showValues();
    changed_(io::motionSceneName(scene_));
  }

  void showValues() {
    objectsText_->setNum(scene_.objects);
    noiseText_->setText(QString("%1 px").arg(scene_.noise));
  }

  io::MotionScene scene_;
  std::function<void(std::string)> changed_;
  QGridLayout* grid_ = new QGridLayout(this);
  QLabel* objectsText_ = new QLabel;
  QLabel* noiseText_ = new QLabel;
};

}  // namespace

QWidget* makeSceneControls(const Dataset& current, std::function<void(std::string input)> changed) {
  return new SceneControls(io::motionSceneNamed(current.inputs.front()).value_or(io::MotionScene{}),
                           std::move(changed));
}

}  // namespace escm::ui
