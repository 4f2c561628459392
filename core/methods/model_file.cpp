#include "core/methods/model_file.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <fstream>
#include <utility>

#include <isa-l/crc.h>

#include "core/base/atomic_file.h"
#include "core/base/memory.h"
#include "core/methods/model.h"

namespace escm::core {
namespace {

static_assert(std::endian::native == std::endian::little && kTile == 32,
              "Version 1 stores weights as they lie in memory");

constexpr std::array<char, 8> kModelSignature{'E', 'S', 'C', 'M', '-', 'N', 'E', 'T'};
/// A network with a head is still written as format 1, which every release reads.
constexpr std::int32_t kHeadFormat = 1;
constexpr std::int32_t kLinkFormat = 2;

struct ModelHeader {
  std::array<char, 8> signature = kModelSignature;
  std::int32_t version = 0;
  /// Whether a head is over all pairs, or a link network's subject.
  std::int32_t sort = 0;
  /// The features of a point, or the inputs of a link.
  std::int32_t dimension = 0;
  std::int32_t hidden = 0;
  std::int32_t fewestPoints = 0;
  std::int32_t points = 0;
  std::uint32_t checksum = 0;
};

ModelHeader headerOf(const HeadNetwork& network) {
  return {.version = kHeadFormat,
          .sort = network.head.allPairs() ? 1 : 0,
          .dimension = network.dimension,
          .hidden = network.lstm.hiddenSize,
          .fewestPoints = network.fewestPoints,
          .points = network.head.points};
}

ModelHeader headerOf(const LinkNetwork& network) {
  return {.version = kLinkFormat,
          .sort = std::to_underlying(network.subject),
          .dimension = network.inputs,
          .hidden = network.hidden};
}

/// What follows the header, in order.
std::vector<std::span<const std::byte>> arraysOf(const Model& model) {
  if (const auto* link = std::get_if<LinkNetwork>(&model.network))
    return {std::as_bytes(std::span(link->weights.data(), link->weights.size()))};
  const auto& [dimension, fewestPoints, lstm, head] = std::get<HeadNetwork>(model.network);
  return {std::as_bytes(std::span(head.candidates.data(), head.candidates.size())),
          std::as_bytes(lstm.input.value.span()), std::as_bytes(lstm.recurrent.value.span()),
          std::as_bytes(head.weights.value.span())};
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
  const double inputs = header.dimension * (header.sort != 0 ? n : lstmInputSize(Wiring::Candidates, 1, 0));
  const double outputs = n * kTile * (header.sort != 0 ? std::ceil(n / kTile) : 1);
  const double numbers =
      kTile * std::ceil(4 * h / kTile) * (inputs + h + 1) + outputs * (header.sort != 0 ? h + 1 : h + 2);
  return sizeof header + sizeof(float) * numbers;
}

ModelHeader readModelHeader(std::istream& stream, const std::string& name) {
  if (!stream) throw Error(AtFault{"model"}, "Cannot read the model {}: {}.", name, std::strerror(errno));
  ModelHeader header;
  if (!stream.read(reinterpret_cast<char*>(&header), sizeof header) || header.signature != kModelSignature) {
    throw Error(AtFault{"model"}, "{} is not a saved network. Make one with escm train.", name);
  }
  if (header.version != kHeadFormat && header.version != kLinkFormat) {
    throw Error(AtFault{"model"},
                "{} is a model of format {}, and this release reads formats up to {}. Use a newer release.",
                name, header.version, kLinkFormat);
  }
  return header;
}

Wiring wiringOf(const ModelHeader& header) {
  if (header.version == kLinkFormat) return Wiring::Links;
  return header.sort != 0 ? Wiring::AllPairs : Wiring::Candidates;
}

/// A network of the header's shape; null if that does not fill a file of this size.
std::shared_ptr<Model> blankModel(const ModelHeader& header, double bytes) {
  const Wiring wiring = wiringOf(header);
  if (std::min(header.dimension, header.hidden) < 1) return nullptr;
  if (wiring == Wiring::Links) {
    constexpr int kLargestSize = 4096;
    if (std::max(header.dimension, header.hidden) > kLargestSize) return nullptr;
    LinkNetwork network{static_cast<LinkSubject>(header.sort), header.dimension, header.hidden};
    const int count = network.offsetOf(LinkNetwork::LayerCount);
    if (static_cast<double>(sizeof header + sizeof(float) * count) != bytes) return nullptr;
    network.weights.resize(count);
    return std::make_shared<Model>(std::move(network));
  }
  if (header.fewestPoints < 1 || header.points < header.fewestPoints || claimedBytes(header) != bytes)
    return nullptr;
  return std::make_shared<Model>(
      HeadNetwork{header.dimension, header.fewestPoints,
                  Lstm(lstmInputSize(wiring, header.dimension, header.points), header.hidden),
                  Head(wiring, header.points, header.hidden,
                       Eigen::MatrixXi(wiring == Wiring::Candidates ? kTile : 0, header.points))});
}

}  // namespace

void saveModel(const std::filesystem::path& file, const Model& model) {
  ModelHeader header = std::visit([](const auto& network) { return headerOf(network); }, model.network);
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
  return wiringOf(readModelHeader(stream, file.string()));
}

std::uint32_t checksumOfModelFile(const std::filesystem::path& file) {
  ModelHeader header;
  std::error_code unreadable;
  if (std::filesystem::is_regular_file(file, unreadable))
    std::ifstream(file, std::ios::binary).read(reinterpret_cast<char*>(&header), sizeof header);
  return header.checksum;
}

std::shared_ptr<const Model> readModel(std::istream& stream, const std::string& name) {
  const ModelHeader header = readModelHeader(stream, name);
  const auto damaged = [&] {
    return Error("The model {} is damaged or cut short. Copy or train it again.", name);
  };
  const auto bytes = static_cast<double>(stream.seekg(0, std::ios::end).tellg());
  stream.seekg(sizeof header);
  requireMemory(bytes, "The model " + name, "Train a smaller one.");
  const std::shared_ptr<Model> model = blankModel(header, bytes);
  if (!model) throw damaged();
  for (const auto array : arraysOf(*model)) {
    stream.read(const_cast<char*>(reinterpret_cast<const char*>(array.data())), std::ssize(array));
  }
  const auto* headed = std::get_if<HeadNetwork>(&model->network);
  if (!stream || checksumOf(header, *model) != header.checksum ||
      (headed && (headed->head.candidates.array() >= header.points).any()))
    throw damaged();
  return model;
}

std::shared_ptr<const Model> loadModel(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  return readModel(stream, file.string());
}

}  // namespace escm::core
