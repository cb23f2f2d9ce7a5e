// Lets one source serve as CUDA C and as OpenCL C.
#ifdef __OPENCL_VERSION__
#define KERNEL __kernel
#define HELPER
#define OUTPUT(type) __global type* restrict
#define INPUT(type) __global const type* restrict
#define THREAD_X ((unsigned)get_global_id(0))
#define THREAD_Y ((unsigned)get_global_id(1))
#else
#define KERNEL extern "C" __global__
#define HELPER __device__
#define OUTPUT(type) type* __restrict__
#define INPUT(type) const type* __restrict__
#define THREAD_X (blockIdx.x * blockDim.x + threadIdx.x)
#define THREAD_Y (blockIdx.y * blockDim.y + threadIdx.y)
#endif
