#include "core/io/grid/gdal_scope.h"

#include <gdal_frmts.h>

namespace escm {

GdalScope::GdalScope() {
  // Registering all two hundred drivers takes longer than reading a region.
  static std::once_flag registered;
  std::call_once(registered, GDALRegister_netCDF);
  CPLErrorReset();
}

}  // namespace escm
