#include "ui/model/computing.h"

#include <array>

#include "core/io/load.h"
#include "core/io/model_file.h"
#include "core/io/video/tracker.h"
#include "core/run/run.h"

namespace escm {

Dataset readInputs(const std::vector<std::string>& inputs, const Selection& selection,
                   const Monitor& monitor) {
  return loadDataset(inputs, selection, monitor, std::array{videoReader()});
}

Result compute(const Dataset& dataset, const Options& options, const Monitor& monitor, bool keepModel) {
  return run(dataset, options, monitor, {options.model ? loadModel(*options.model) : nullptr, keepModel});
}

}  // namespace escm
