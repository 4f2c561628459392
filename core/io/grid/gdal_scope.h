#pragma once

#include <cpl_error.h>

#include <mutex>

namespace escm::io {

/// Makes GDAL's NetCDF driver ready, and keeps GDAL from printing on this thread while it lives. One thread
/// has it at a time, as the NetCDF library is not thread-safe.
class GdalScope {
 public:
  GdalScope();

 private:
  static inline std::recursive_mutex turn;
  std::lock_guard<std::recursive_mutex> lock_{turn};
  CPLErrorHandlerPusher quiet_{CPLQuietErrorHandler};
};

}  // namespace escm::io
