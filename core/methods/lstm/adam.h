#pragma once

#include <cmath>
#include <cstddef>
#include <memory>
#include <span>

namespace escm::core {

/// Zeroed floats in memory of their own, which the kernel may back with huge pages. On the paper's head that
/// saves as much time as ten epochs take.
class FloatBuffer {
 public:
  FloatBuffer() = default;
  explicit FloatBuffer(std::size_t size);

  float* data() { return data_.get(); }
  const float* data() const { return data_.get(); }
  std::size_t size() const { return size_; }
  std::span<float> span() { return {data(), size_}; }
  std::span<const float> span() const { return {data(), size_}; }

 private:
  struct Release {
    std::size_t bytes;
    void operator()(float* data) const;
  };
  std::unique_ptr<float, Release> data_{nullptr, Release{0}};
  std::size_t size_ = 0;
};

/// Weights with Adam's two running moments, which exist only during training.
struct Parameters {
  static constexpr double kBytesInTraining = 10;

  FloatBuffer value;
  /// Two to a float, as bfloat16. The mean forgets within ten steps, so it needs few digits, and training
  /// is bound by memory.
  FloatBuffer mean{};
  FloatBuffer square{};

  void startTraining() {
    mean = FloatBuffer(value.size() / 2);
    square = FloatBuffer(value.size());
  }
  void endTraining() {
    mean = {};
    square = {};
  }
};

/// The constants of one step of Adam (Kingma and Ba 2015), with the bias corrections folded in.
struct AdamStep {
  static constexpr float kMeanDecay = 0.9F;
  static constexpr float kSquareDecay = 0.999F;

  /// `step` counts from 1. `decay` is the L2 penalty on weights; biases have none.
  AdamStep(int step, double learningRate, double weightDecay) : decay(static_cast<float>(weightDecay)) {
    const double correction = std::sqrt(1 - std::pow(double{kSquareDecay}, step));
    rate = static_cast<float>(learningRate * correction / (1 - std::pow(double{kMeanDecay}, step)));
    epsilon = static_cast<float>(1e-8 * correction);
  }

  float decay;
  float rate;
  float epsilon;
};

}  // namespace escm::core
