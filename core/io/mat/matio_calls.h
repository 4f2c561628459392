#pragma once

#include <matio.h>

#include <memory>

namespace escm::io {

struct MatioRelease {
  void operator()(mat_t* file) const { Mat_Close(file); }
  void operator()(matvar_t* variable) const { Mat_VarFree(variable); }
};

template <typename Object>
using MatioHandle = std::unique_ptr<Object, MatioRelease>;

/// matio reports many failures only to its log. This tells whether it logged one on this thread since the
/// last call. The first call on a thread also keeps that log, and HDF5's, off standard error.
bool matioComplained();

}  // namespace escm::io
