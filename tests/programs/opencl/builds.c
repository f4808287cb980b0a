// case header: clean
// case linked: clean
// case macros: clean
// case binary: incomplete | A launch of k is not checked: its program was made from a binary
// case broken: faulty refused-call | undeclared identifier 'missing'
// case crash: faulty out-of-bounds
#include <unistd.h>

#include "host.h"

#define ADD(value) "kernel void k(global int* a, global int* b) { b[get_global_id(0)] = a[get_global_id(0)] + " value "; }"

static cl_program compiled(const char* source, const char* options) {
    cl_program program = program_of(source), header = program_of("int step_of(void);");
    clCompileProgram(program, 0, NULL, options, 1, &header, (const char*[]){"step.h"}, NULL, NULL);
    return program;
}

static cl_kernel from_binary(void) {
    cl_program program = program_of(ADD_ONE);
    size_t bytes;
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof bytes, &bytes, NULL);
    const unsigned char* binary = malloc(bytes);
    clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL);
    program = clCreateProgramWithBinary(context, 1, &device, &bytes, &binary, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    return clCreateKernel(program, "k", NULL);
}

static cl_kernel chosen_kernel(void) {
    if (IS("binary")) return from_binary();
    if (IS("broken")) return kernel_of(ADD("missing"), "");
    if (IS("crash")) return kernel_of(ADD("a[(long)a[1] << 24]"), "");
    if (IS("macros"))
        return kernel_of("#if defined cl_khr_fp16 + 2 * defined cl_khr_spir == 1\n#define HAS 1\n#else\n#define HAS 0\n#endif\n"
                         ADD("HAS + __OPENCL_VERSION__"), "");
    if (IS("linked")) {
        const cl_program parts[] = {compiled("#include \"step.h\"\n" ADD("step_of() - S"), "-DS=2"),
                                    compiled("#include \"step.h\"\nint step_of(void) { return S; }", "-DS=3")};
        return clCreateKernel(clLinkProgram(context, 0, NULL, "", 2, parts, NULL, NULL, NULL), "k", NULL);
    }
    char folder[] = "/tmp/headers-XXXXXX";
    if (chdir(mkdtemp(folder)) != 0) abort();
    FILE* header = fopen("one.h", "w");
    fputs("#define ONE 1\n", header);
    fclose(header);
    cl_kernel kernel = kernel_of("#include \"one.h\"\n" ADD("ONE"), "-I .");
    if (remove("one.h") != 0 || chdir("/") != 0 || remove(folder) != 0) abort();
    return kernel;
}

int main(int count, char** words) {
    start(words);
    cl_mem b = buffer_of(NULL), c = buffer_of(NULL);
    launch(chosen_kernel(), buffer_of(in), b);
    launch(kernel_of(ADD_ONE, ""), b, c);
    return reads_wrong(c, 2) && !IS("macros");
}
