// The version of the toolkit that we stand in for.
#pragma once

#define CUDART_VERSION 13000
#define __CUDART_API_VERSION CUDART_VERSION
#define CUDA_VERSION CUDART_VERSION
#define CUDART_CB
