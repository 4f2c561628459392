#pragma once

// Tests name the parts of every layer plainly. The build includes this in each of their files.
namespace escm {
namespace core {}
namespace io {}
namespace ui {}
using namespace core;
using namespace io;
using namespace ui;
}  // namespace escm
