#pragma once

#include <cpl_error.h>

namespace escm {

/// Makes GDAL's NetCDF driver ready, and keeps GDAL from printing on this thread while it lives.
class GdalScope {
 public:
  GdalScope();

 private:
  CPLErrorHandlerPusher quiet_{CPLQuietErrorHandler};
};

}  // namespace escm
