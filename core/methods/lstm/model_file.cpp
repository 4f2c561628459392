#include "core/methods/lstm/model_file.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <fstream>

#include <isa-l/crc.h>

#include "core/base/atomic_file.h"
#include "core/base/memory.h"
#include "core/methods/lstm/model.h"

namespace escm::core {
namespace {

static_assert(std::endian::native == std::endian::little && kTile == 32,
              "Version 1 stores weights as they lie in memory");

constexpr std::array<char, 8> kModelSignature{'E', 'S', 'C', 'M', '-', 'N', 'E', 'T'};
constexpr std::int32_t kModelVersion = 1;

struct ModelHeader {
  std::array<char, 8> signature = kModelSignature;
  std::int32_t version = kModelVersion;
  std::int32_t allPairs = 0;
  std::int32_t dimension = 0;
  std::int32_t hidden = 0;
  std::int32_t fewestPoints = 0;
  std::int32_t points = 0;
  std::uint32_t checksum = 0;
};

/// What follows the header, in order.
auto arraysOf(auto& model) {
  return std::array{std::as_bytes(std::span(model.head.candidates.data(), model.head.candidates.size())),
                    std::as_bytes(model.lstm.input.value.span()),
                    std::as_bytes(model.lstm.recurrent.value.span()),
                    std::as_bytes(model.head.weights.value.span())};
}

std::uint32_t checksumOf(const ModelHeader& header, const Model& model) {
  std::uint32_t sum =
      crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(&header), offsetof(ModelHeader, checksum));
  for (const auto bytes : arraysOf(model)) {
    sum = crc32_gzip_refl(sum, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  }
  return sum;
}

/// In floating point, since a damaged header may claim more than an integer holds.
double claimedBytes(const ModelHeader& header) {
  const double h = header.hidden;
  const double n = header.points;
  const double inputs =
      header.dimension * (header.allPairs != 0 ? n : lstmInputSize(Wiring::Candidates, 1, 0));
  const double outputs = n * kTile * (header.allPairs != 0 ? std::ceil(n / kTile) : 1);
  const double numbers =
      kTile * std::ceil(4 * h / kTile) * (inputs + h + 1) + outputs * (header.allPairs != 0 ? h + 1 : h + 2);
  return sizeof header + sizeof(float) * numbers;
}

ModelHeader readModelHeader(std::ifstream& stream, const std::filesystem::path& file) {
  if (!stream)
    throw Error(AtFault{"model"}, "Cannot read the model {}: {}.", file.string(), std::strerror(errno));
  ModelHeader header;
  if (!stream.read(reinterpret_cast<char*>(&header), sizeof header) || header.signature != kModelSignature) {
    throw Error(AtFault{"model"}, "{} is not a saved network. Make one with escm train.", file.string());
  }
  if (header.version != kModelVersion) {
    throw Error(AtFault{"model"},
                "{} is a model of format {}, and this release reads format {}. Use a newer release.",
                file.string(), header.version, kModelVersion);
  }
  return header;
}

Wiring wiringOf(const ModelHeader& header) {
  return header.allPairs != 0 ? Wiring::AllPairs : Wiring::Candidates;
}

}  // namespace

void saveModel(const std::filesystem::path& file, const Model& model) {
  ModelHeader header{.allPairs = model.head.allPairs() ? 1 : 0,
                     .dimension = model.dimension,
                     .hidden = model.lstm.hiddenSize,
                     .fewestPoints = model.fewestPoints,
                     .points = model.head.points};
  header.checksum = checksumOf(header, model);
  writeAtomically(file, [&](const std::filesystem::path& temporary) {
    std::ofstream stream(temporary, std::ios::binary);
    stream.write(reinterpret_cast<const char*>(&header), sizeof header);
    for (const auto bytes : arraysOf(model))
      stream.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    stream.close();
    if (!stream) throw std::system_error(errno, std::generic_category());
  });
}

Wiring modelWiring(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  return wiringOf(readModelHeader(stream, file));
}

std::uint32_t checksumOfModelFile(const std::filesystem::path& file) {
  ModelHeader header;
  std::error_code unreadable;
  if (std::filesystem::is_regular_file(file, unreadable))
    std::ifstream(file, std::ios::binary).read(reinterpret_cast<char*>(&header), sizeof header);
  return header.checksum;
}

std::shared_ptr<const Model> loadModel(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  const ModelHeader header = readModelHeader(stream, file);
  const auto damaged = [&] {
    return Error("The model {} is damaged or cut short. Copy or train it again.", file.string());
  };
  const auto bytes = static_cast<double>(std::filesystem::file_size(file));
  if (std::min({header.dimension, header.hidden, header.fewestPoints}) < 1 ||
      header.points < header.fewestPoints || claimedBytes(header) != bytes) {
    throw damaged();
  }
  requireMemory(bytes, "The model " + file.string(), "Train a smaller one.");

  const Wiring wiring = wiringOf(header);
  auto model = std::make_shared<Model>(
      Model{header.dimension, header.fewestPoints,
            Lstm(lstmInputSize(wiring, header.dimension, header.points), header.hidden),
            Head(wiring, header.points, header.hidden,
                 Eigen::MatrixXi(wiring == Wiring::Candidates ? kTile : 0, header.points))});
  for (const auto array : arraysOf(*model)) {
    stream.read(const_cast<char*>(reinterpret_cast<const char*>(array.data())), std::ssize(array));
  }
  if (!stream || checksumOf(header, *model) != header.checksum ||
      (model->head.candidates.array() >= header.points).any())
    throw damaged();
  return model;
}

}  // namespace escm::core
