#pragma once

#include <cstring>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "core/base/errors.h"
#include "core/data/option_table.h"
#include "core/data/result.h"
#include "core/io/workspace/digest.h"
#include "core/io/workspace/saved_fields.h"

/// Two walkers over the same list of fields, so that what is written and what is read cannot drift apart.
/// A struct takes part by an overload of visitFields. Structure goes to JSON, and arrays of numbers to a
/// binary block.
namespace escm::io::archive {

template <typename Value, template <typename...> typename Template>
inline constexpr bool kIs = false;
template <template <typename...> typename Template, typename... Args>
inline constexpr bool kIs<Template<Args...>, Template> = true;

template <typename Value>
concept Dense = std::is_base_of_v<Eigen::DenseBase<Value>, Value>;
template <typename Value>
concept Described = requires(Value& value) { visitFields(value, [](const char*, const auto&) {}); };
template <typename Value>
concept Nullable = kIs<Value, std::optional> || kIs<Value, std::shared_ptr>;

inline void require(bool sound) {
  if (!sound) throw Error("its parts do not fit together");
}

class Writer {
 public:
  const std::string& block() const { return block_; }

  template <typename Value>
  nlohmann::json write(const Value& value) {
    nlohmann::json json;
    if constexpr (Nullable<Value>) {
      if (value) json = write(*value);
    } else if constexpr (std::is_same_v<Value, Options>) {
      json = nlohmann::json::object();
      for (const auto& [name, text] : changedOptions(value)) json[name] = text;
    } else if constexpr (std::is_same_v<Value, Selection>) {
      Options options;
      options.selection = value;
      json = write(options);
    } else if constexpr (std::is_same_v<Value, SparseMatrix>) {
      SparseMatrix packed = value;
      packed.makeCompressed();
      json["rows"] = packed.rows();
      json["starts"] = append(packed.outerIndexPtr(), packed.cols() + 1);
      json["indices"] = append(packed.innerIndexPtr(), packed.nonZeros());
      json["values"] = append(packed.valuePtr(), packed.nonZeros());
    } else if constexpr (Dense<Value>) {
      json["rows"] = value.rows();
      json["values"] = append(value.data(), value.size());
    } else if constexpr (std::is_same_v<Value, std::vector<int>>) {
      json = append(value.data(), value.size());
    } else if constexpr (Described<Value>) {
      visitFields(value, [&](const char* name, const auto& field) { json[name] = write(field); });
    } else if constexpr (std::ranges::random_access_range<Value> && !std::is_same_v<Value, std::string>) {
      json = nlohmann::json::array();
      for (const auto& item : value) json.push_back(write(item));
    } else {
      json = value;
    }
    return json;
  }

 private:
  template <typename Number>
  nlohmann::json append(const Number* numbers, std::size_t count) {
    const std::size_t offset = block_.size();
    block_ += rawBytes(numbers, count);
    return nlohmann::json::array({offset, count});
  }

  std::string block_;
};

/// Fields that the file lacks keep their defaults. Throws Error or nlohmann::json::exception.
class Reader {
 public:
  explicit Reader(std::string_view block) : block_(block) {}

  template <typename Value>
  void read(const nlohmann::json& json, Value& value) const {
    if (json.is_null()) return;
    if constexpr (kIs<Value, std::optional>) {
      read(json, value.emplace());
    } else if constexpr (kIs<Value, std::shared_ptr>) {
      auto made = std::make_shared<std::remove_const_t<typename Value::element_type>>();
      read(json, *made);
      value = std::move(made);
    } else if constexpr (std::is_same_v<Value, Options>) {
      for (const auto& item : json.items())
        optionNamed(item.key()).set(value, item.value().get<std::string>());
    } else if constexpr (std::is_same_v<Value, Selection>) {
      Options options;
      read(json, options);
      value = options.selection;
    } else if constexpr (std::is_same_v<Value, SparseMatrix>) {
      value = sparse(json);
    } else if constexpr (Dense<Value>) {
      const auto numbers = take<typename Value::Scalar>(json.at("values"));
      const int rows = json.at("rows").get<int>();
      if (numbers.empty()) return;
      require(rows > 0 && numbers.size() % rows == 0);
      const Eigen::Index columns = std::ssize(numbers) / rows;
      require(Value::ColsAtCompileTime == Eigen::Dynamic || Value::ColsAtCompileTime == columns);
      require(Value::RowsAtCompileTime == Eigen::Dynamic || Value::RowsAtCompileTime == rows);
      value = Eigen::Map<const Value>(numbers.data(), rows, columns);
    } else if constexpr (std::is_same_v<Value, std::vector<int>>) {
      value = take<int>(json);
    } else if constexpr (Described<Value>) {
      visitFields(value, [&](const char* name, auto& field) {
        if (json.contains(name)) read(json.at(name), field);
      });
    } else if constexpr (std::ranges::random_access_range<Value> && !std::is_same_v<Value, std::string>) {
      if constexpr (kIs<Value, std::vector>) value.resize(json.size());
      for (std::size_t item = 0; item < value.size(); ++item) read(json.at(item), value[item]);
    } else {
      json.get_to(value);
    }
  }

 private:
  template <typename Number>
  std::vector<Number> take(const nlohmann::json& place) const {
    const auto offset = place.at(0).get<std::size_t>();
    const auto count = place.at(1).get<std::size_t>();
    require(offset <= block_.size() && count <= (block_.size() - offset) / sizeof(Number));
    std::vector<Number> numbers(count);
    if (count > 0) std::memcpy(numbers.data(), block_.data() + offset, count * sizeof(Number));
    return numbers;
  }

  SparseMatrix sparse(const nlohmann::json& json) const {
    const int rows = json.at("rows").get<int>();
    const auto starts = take<int>(json.at("starts"));
    const auto indices = take<int>(json.at("indices"));
    const auto values = take<float>(json.at("values"));
    require(!starts.empty() && rows == std::ssize(starts) - 1 && starts.front() == 0 &&
            std::ranges::is_sorted(starts) && starts.back() == std::ssize(values) &&
            indices.size() == values.size() &&
            std::ranges::all_of(indices, [&](int row) { return row >= 0 && row < rows; }));
    return Eigen::Map<const SparseMatrix>(rows, std::ssize(starts) - 1, std::ssize(values), starts.data(),
                                          indices.data(), values.data());
  }

  std::string_view block_;
};

}  // namespace escm::io::archive
