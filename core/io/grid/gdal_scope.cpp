#include "core/io/grid/gdal_scope.h"

#include <H5Epublic.h>
#include <gdal_frmts.h>

namespace escm::io {

GdalScope::GdalScope() {
  // Registering all two hundred drivers takes longer than reading a region.
  static std::once_flag registered;
  std::call_once(registered, GDALRegister_netCDF);
  // NetCDF silences HDF5 only on the thread that first uses it.
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  CPLErrorReset();
}

}  // namespace escm::io
