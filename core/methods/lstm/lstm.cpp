#include "core/methods/lstm/lstm.h"

#include <algorithm>
#include <cmath>

#include "core/base/parallel.h"

namespace escm::core {
namespace {

/// One tile of the recurrent weights, as kTile gates x (hidden + 1).
auto recurrentTile(auto& lstm, int tile) {
  using Tile = Eigen::Matrix<float, kTile, Eigen::Dynamic>;
  using Mapped =
      std::conditional_t<std::is_const_v<std::remove_reference_t<decltype(lstm)>>, const Tile, Tile>;
  const std::ptrdiff_t inputs = lstm.hiddenSize + 1;
  return Eigen::Map<Mapped>(lstm.recurrent.value.data() + tile * inputs * kTile, kTile, inputs);
}

/// Small layers are not worth a second thread.
int tilesPerTask(const Lstm& lstm) {
  return lstm.inputSize > 1024 ? 1 : lstm.gateTiles();
}

}  // namespace

Lstm::Lstm(int inputs, int hidden)
    : inputSize(inputs),
      hiddenSize(hidden),
      input{FloatBuffer(static_cast<std::size_t>(gateTiles()) * kTile * inputs)},
      recurrent{FloatBuffer(static_cast<std::size_t>(gateTiles()) * kTile * (hidden + 1))} {}

void initialise(Lstm& lstm, Random& random, const Monitor& monitor) {
  const int h = lstm.hiddenSize;
  const float bound = std::sqrt(6.0F / static_cast<float>(lstm.inputSize + 4 * h));
  const std::size_t tileSize = static_cast<std::size_t>(kTile) * lstm.inputSize;
  for (int tile = 0; tile < lstm.gateTiles(); ++tile) {
    monitor.checkStop();
    fillUniform(lstm.input.value.span().subspan(tile * tileSize, tileSize), bound, random.next());
  }

  Matrix weights = Matrix::Zero(lstm.gateTiles() * kTile, h + 1);
  for (int column = 0; column < h; ++column) {
    monitor.checkStop();
    Vector direction = Vector::Zero(weights.rows());
    for (float& value : direction.head(4 * h)) value = random.normal();
    direction -= weights.leftCols(column) * (weights.leftCols(column).transpose() * direction);
    weights.col(column) = direction.normalized();
  }
  weights.col(h).segment(h, h).setOnes();
  for (int tile = 0; tile < lstm.gateTiles(); ++tile) {
    recurrentTile(lstm, tile) = weights.middleRows<kTile>(tile * kTile);
  }
}

Lstm withMoreInputs(const Lstm& lstm, int inputs) {
  Lstm grown(inputs, lstm.hiddenSize);
  std::ranges::copy(lstm.recurrent.value.span(), grown.recurrent.value.data());
  for (std::ptrdiff_t tile = 0; tile < lstm.gateTiles(); ++tile) {
    std::copy_n(lstm.input.value.data() + tile * kTile * lstm.inputSize, kTile * lstm.inputSize,
                grown.input.value.data() + tile * kTile * inputs);
  }
  return grown;
}

Unrolled::Unrolled(const Matrix& inputs, std::vector<Example> examples)
    : examples_(std::move(examples)), inputs_(Matrix::Zero(paddedExamples(inputs.cols()), inputs.rows())) {
  inputs_.topRows(inputs.cols()) = inputs.transpose();
}

TiledLayer Unrolled::inputTile() const {
  return {1, static_cast<int>(inputs_.cols()), static_cast<int>(inputs_.rows()), inputs_.data()};
}

const Matrix& Unrolled::forward(const Lstm& lstm) {
  const int h = lstm.hiddenSize;
  const int count = static_cast<int>(examples_.size());
  Matrix driven(lstm.gateTiles() * kTile, inputs_.rows());
  parallelBlocks(lstm.gateTiles(), tilesPerTask(lstm), [&](int first, int tiles) {
    Matrix output(kTile, inputs_.rows());
    for (std::ptrdiff_t tile = first; tile < first + tiles; ++tile) {
      layerForward(inputTile(), lstm.input.value.data() + tile * kTile * lstm.inputSize, output.data());
      driven.middleRows<kTile>(tile * kTile) = output;
    }
  });

  gates_.resize(driven.rows(), count);
  cells_.resize(h, count);
  hidden_.resize(h, count);
  Vector state = Vector::Ones(h + 1);
  Eigen::ArrayXf cell(h);
  for (int e = 0; e < count; ++e) {
    if (examples_[e].first) {
      state.head(h).setZero();
      cell.setZero();
    }
    gates_.col(e) = driven.col(examples_[e].snapshot);
    for (int tile = 0; tile < lstm.gateTiles(); ++tile) {
      gates_.col(e).segment<kTile>(tile * kTile).noalias() += recurrentTile(lstm, tile) * state;
    }
    auto gate = gates_.col(e).array();
    gate.head(2 * h) = gate.head(2 * h).logistic();
    gate.segment(2 * h, h) = gate.segment(2 * h, h).tanh();
    gate.segment(3 * h, h) = gate.segment(3 * h, h).logistic();
    cell = gate.segment(h, h) * cell + gate.head(h) * gate.segment(2 * h, h);
    state.head(h) = gate.segment(3 * h, h) * cell.tanh();
    cells_.col(e) = cell;
    hidden_.col(e) = state.head(h);
  }
  return hidden_;
}

void Unrolled::backward(Lstm& lstm, const Matrix& hiddenGradient, const AdamStep& step,
                        const Monitor& monitor) const {
  const int h = lstm.hiddenSize;
  const int padded = paddedExamples(examples_.size());
  Matrix byExample = Matrix::Zero(gates_.rows(), padded);
  Matrix bySnapshot = Matrix::Zero(gates_.rows(), inputs_.rows());
  Matrix previousStates = Matrix::Zero(padded, h + 1);
  previousStates.col(h).setOnes();

  Vector laterState = Vector::Zero(h + 1);
  Eigen::ArrayXf laterCell = Eigen::ArrayXf::Zero(h);
  for (int e = static_cast<int>(examples_.size()) - 1; e >= 0; --e) {
    const bool first = examples_[e].first;
    auto gradient = byExample.col(e);
    for (int i = 0; i < h; ++i) {
      const float input = gates_(i, e);
      const float forget = gates_(h + i, e);
      const float candidate = gates_(2 * h + i, e);
      const float output = gates_(3 * h + i, e);
      const float squashed = std::tanh(cells_(i, e));
      const float byState = hiddenGradient(i, e) + laterState[i];
      const float byCell = byState * output * (1 - squashed * squashed) + laterCell[i];
      gradient[i] = byCell * candidate * input * (1 - input);
      gradient[h + i] = first ? 0 : byCell * cells_(i, e - 1) * forget * (1 - forget);
      gradient[2 * h + i] = byCell * input * (1 - candidate * candidate);
      gradient[3 * h + i] = byState * squashed * output * (1 - output);
      laterCell[i] = first ? 0 : byCell * forget;
    }
    bySnapshot.col(examples_[e].snapshot) += gradient;
    laterState.setZero();
    if (first) continue;
    previousStates.row(e).head(h) = hidden_.col(e - 1);
    for (int tile = 0; tile < lstm.gateTiles(); ++tile) {
      laterState.noalias() += recurrentTile(lstm, tile).transpose() * gradient.segment<kTile>(tile * kTile);
    }
  }

  layerBackward({lstm.gateTiles(), h + 1, padded, previousStates.data()}, byExample.data(),
                updateOf(lstm.recurrent, 0, h), step);
  parallelBlocks(lstm.gateTiles(), tilesPerTask(lstm), [&](int first, int tiles) {
    for (std::ptrdiff_t tile = first; tile < first + tiles; ++tile) {
      monitor.checkStop();
      const Matrix gradient = bySnapshot.middleRows<kTile>(tile * kTile);
      layerBackward(inputTile(), gradient.data(),
                    updateOf(lstm.input, tile * kTile * lstm.inputSize, lstm.inputSize), step);
    }
  });
}

}  // namespace escm::core
