#include "ui/scene/renderer.h"

#include <vtkActor.h>
#include <vtkCamera.h>
#include <vtkCellArray.h>
#include <vtkCommand.h>
#include <vtkFloatArray.h>
#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkImageData.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkRenderer.h>
#include <vtkTexture.h>
#include <vtkUnsignedCharArray.h>

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <cmath>
#include <cstring>
#include <map>
#include <utility>

#include "ui/plot/markers.h"

namespace escm::ui {

/// A context of the kind that VTK needs, with a surface to make it current on.
struct GlContext {
  GlContext() {
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 2);
    format.setProfile(QSurfaceFormat::CoreProfile);
    context.setFormat(format);
    if (!context.create()) return;
    surface.setFormat(context.format());
    surface.create();
  }

  bool makeCurrent() { return context.isValid() && context.makeCurrent(&surface); }

  QOffscreenSurface surface;
  QOpenGLContext context;
};

namespace {

/// Vertices with a colour each.
class ColouredMesh {
 public:
  ColouredMesh() {
    colours_->SetNumberOfComponents(3);
    data->SetPoints(points_);
    data->GetPointData()->SetScalars(colours_);
  }

  vtkIdType add(const QVector3D& place, QRgb colour) {
    colours_->InsertNextTuple3(qRed(colour), qGreen(colour), qBlue(colour));
    return points_->InsertNextPoint(place.x(), place.y(), place.z());
  }

  vtkNew<vtkPolyData> data;
  vtkNew<vtkCellArray> cells;

 private:
  vtkNew<vtkPoints> points_;
  vtkNew<vtkUnsignedCharArray> colours_;
};

/// `shading` is the share of a colour that depends on the light. The renderer owns the actor.
vtkActor* addActor(vtkRenderer& renderer, vtkPolyData* data, double shading) {
  const vtkNew<vtkPolyDataMapper> mapper;
  mapper->SetInputData(data);
  const vtkNew<vtkActor> actor;
  actor->SetMapper(mapper);
  actor->ForceOpaqueOn();
  actor->GetProperty()->SetAmbient(1 - shading);
  actor->GetProperty()->SetDiffuse(shading);
  actor->GetProperty()->SetLighting(shading > 0);
  renderer.AddActor(actor);
  return actor;
}

vtkActor* addSheet(vtkRenderer& renderer, const Sheet& sheet) {
  const vtkIdType columns = sheet.columns;
  const vtkIdType rows = std::ssize(sheet.vertices) / columns;
  const vtkNew<vtkPoints> points;
  const vtkNew<vtkCellArray> quads;
  const vtkNew<vtkFloatArray> texels;
  texels->SetNumberOfComponents(2);
  for (vtkIdType i = 0; i < rows * columns; ++i) {
    const auto [row, column] = std::div(i, columns);
    points->InsertNextPoint(sheet.vertices[i].x(), sheet.vertices[i].y(), sheet.vertices[i].z());
    texels->InsertNextTuple2(static_cast<double>(column) / (columns - 1),
                             static_cast<double>(row) / (rows - 1));
    if (row > 0 && column > 0) quads->InsertNextCell({i - 1, i, i - columns, i - columns - 1});
  }
  const vtkNew<vtkPolyData> mesh;
  mesh->SetPoints(points);
  mesh->SetPolys(quads);
  mesh->GetPointData()->SetTCoords(texels);

  const QImage picture = sheet.picture.convertToFormat(QImage::Format_RGBX8888);
  const vtkNew<vtkImageData> image;
  image->SetDimensions(picture.width(), picture.height(), 1);
  image->AllocateScalars(VTK_UNSIGNED_CHAR, 4);
  std::memcpy(image->GetScalarPointer(), picture.constBits(), picture.sizeInBytes());
  const vtkNew<vtkTexture> texture;
  texture->SetInputData(image);
  texture->InterpolateOn();
  texture->RepeatOff();
  vtkActor* actor = addActor(renderer, mesh, 0.25);
  actor->SetTexture(texture);
  actor->GetProperty()->BackfaceCullingOn();
  return actor;
}

}  // namespace

bool canDraw3d() {
  static const bool can = [] {
    GlContext trial;
    // VTK loads OpenGL through GLX, so the EGL context that Qt falls back on is of no use.
    return trial.makeCurrent() && trial.context.nativeInterface<QNativeInterface::QGLXContext>() &&
           trial.context.format().version() >= std::pair(3, 2);
  }();
  return can;
}

struct Renderer::Parts {
  /// VTK asks these of whoever owns the context.
  void answer(vtkObject* /*window*/, unsigned long event, void* reply) {
    if (event == vtkCommand::WindowMakeCurrentEvent) {
      gl.makeCurrent();
    } else {
      *static_cast<bool*>(reply) = QOpenGLContext::currentContext() == &gl.context;
    }
  }

  GlContext gl;
  vtkNew<vtkGenericOpenGLRenderWindow> window;
  vtkNew<vtkRenderer> renderer;
  /// By their pictures' cache keys.
  std::map<qint64, vtkActor*> sheets;
  vtkActor* lines = nullptr;
  vtkActor* dots = nullptr;
  int dotCount = 0;
};

Renderer::Renderer() : parts_(std::make_unique<Parts>()) {
  vtkGenericOpenGLRenderWindow& window = *parts_->window;
  for (const auto event : {vtkCommand::WindowMakeCurrentEvent, vtkCommand::WindowIsCurrentEvent}) {
    window.AddObserver(event, parts_.get(), &Parts::answer);
  }
  parts_->gl.makeCurrent();
  window.SetFrameBlitModeToNoBlit();
  window.SetMultiSamples(0);
  window.AddRenderer(parts_->renderer);
  window.SetReadyForRendering(true);
  window.OpenGLInit();
  parts_->renderer->GetActiveCamera()->ParallelProjectionOn();
}

Renderer::~Renderer() {
  parts_->gl.makeCurrent();
  parts_->window->Finalize();
}

void Renderer::setModel(const SceneModel& model) {
  parts_->gl.makeCurrent();
  vtkRenderer& renderer = *parts_->renderer;
  std::map<qint64, vtkActor*> former = std::exchange(parts_->sheets, {});
  for (const Sheet& sheet : model.sheets) {
    const auto kept = former.extract(sheet.picture.cacheKey());
    parts_->sheets[sheet.picture.cacheKey()] = kept ? kept.mapped() : addSheet(renderer, sheet);
  }
  for (const auto& [key, actor] : former) renderer.RemoveActor(actor);
  for (vtkActor* actor : {parts_->lines, parts_->dots}) {
    if (actor) renderer.RemoveActor(actor);
  }

  ColouredMesh lines;
  for (const Segment& segment : model.segments) {
    lines.cells->InsertNextCell(
        {lines.add(segment.from, segment.colour), lines.add(segment.to, segment.colour)});
  }
  lines.data->SetLines(lines.cells);
  parts_->lines = addActor(renderer, lines.data, 0);

  ColouredMesh dots;
  for (std::size_t point = 0; point < model.dots.size(); ++point) {
    if (qAlpha(model.dots[point]) == 0 || !std::isfinite(model.places[point].lengthSquared())) continue;
    dots.cells->InsertNextCell({dots.add(model.places[point], model.dots[point])});
  }
  dots.data->SetVerts(dots.cells);
  parts_->dotCount = static_cast<int>(dots.cells->GetNumberOfCells());
  parts_->dots = addActor(renderer, dots.data, 0.45);
  parts_->dots->GetProperty()->SetRenderPointsAsSpheres(true);
}

QImage Renderer::render(const Camera& camera, QSize size, double scale, const QColor& background) {
  constexpr float kDistance = 10;
  // Software OpenGL cannot multisample, so edges are smoothed by drawing large and shrinking.
  const double detail = std::max(scale, 2.0);
  const QSize pixels = (QSizeF(size) * detail).toSize().expandedTo({2, 2});
  const QVector3D eye = kDistance * camera.towardsEye();
  vtkCamera& lens = *parts_->renderer->GetActiveCamera();
  lens.SetPosition(eye.x(), eye.y(), eye.z());
  lens.SetFocalPoint(0, 0, 0);
  lens.SetViewUp(0, 0, 1);
  lens.SetParallelScale(pixels.height() / (2 * camera.pixelsPerUnit(pixels)));
  lens.SetClippingRange(1, 2 * kDistance);
  // Without perspective, this only keeps lines from hiding the dots.
  parts_->dots->SetPosition(eye.x() / 3, eye.y() / 3, eye.z() / 3);
  parts_->renderer->SetBackground(background.redF(), background.greenF(), background.blueF());
  parts_->lines->GetProperty()->SetLineWidth(static_cast<float>(detail / 2));
  parts_->dots->GetProperty()->SetPointSize(
      static_cast<float>(2.0 * detail * markerRadius(parts_->dotCount, size)));

  parts_->gl.makeCurrent();
  parts_->window->SetSize(pixels.width(), pixels.height());
  parts_->window->Render();
  const vtkNew<vtkUnsignedCharArray> bytes;
  parts_->window->GetRGBACharPixelData(0, 0, pixels.width() - 1, pixels.height() - 1, 1, bytes, 0);
  const QImage upsideDown(bytes->GetPointer(0), pixels.width(), pixels.height(), QImage::Format_RGBX8888);
  return upsideDown.convertToFormat(QImage::Format_RGB32)
      .scaled((QSizeF(size) * scale).toSize(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
      .mirrored();
}

}  // namespace escm::ui
