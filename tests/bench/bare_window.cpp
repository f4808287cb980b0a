// The least that any such program must do to start: an OpenGL widget's first frame, and then an OpenCL queue.
#include <QApplication>
#include <QOpenGLWidget>

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    QOpenGLWidget widget;
    widget.resize(1600, 960);
    QObject::connect(&widget, &QOpenGLWidget::frameSwapped, [] {
        cl_platform_id platform = nullptr;
        cl_device_id device = nullptr;
        clGetPlatformIDs(1, &platform, nullptr);
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
        std::_Exit(
            clCreateCommandQueue(clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr), device, 0, nullptr)
                ? 0
                : 1);
    });
    widget.show();
    return QApplication::exec();
}
