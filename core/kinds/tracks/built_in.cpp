#include "core/kinds/tracks/built_in.h"

#include <spanstream>

#include "core/methods/model.h"
#include "core/methods/model_file.h"

namespace escm::core {

const LinkNetwork& builtInNetwork() {
  static const std::shared_ptr<const Model> kModel = [] {
    static constexpr unsigned char kFile[] = {
#embed "built_in.escm-model"
    };
    std::ispanstream stream(std::string_view(reinterpret_cast<const char*>(kFile), sizeof kFile));
    return readModel(stream, "that is built in");
  }();
  return std::get<LinkNetwork>(kModel->network);
}

}  // namespace escm::core
