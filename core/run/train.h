#pragma once

#include <memory>
#include <span>

#include "core/data/monitor.h"

namespace escm::core {

/// Fits one LSTM-ESCM network to one or more data sets of one kind. Under the paper preset this is the
/// paper's Architecture 2. The link network learns from labels where there are any, and from self-expression
/// elsewhere. It starts from its built-in weights if it has any, unless `fresh`.
std::shared_ptr<const Model> train(std::span<const Dataset> datasets, const Options& options,
                                   const Monitor& monitor = {}, bool fresh = false);

}  // namespace escm::core
