VPATH = $(dir $(firstword $(MAKEFILE_LIST)))
FLAGS = -O2 -std=c++14 -gencode arch=compute_86,code=sm_86 --extended-lambda -Xcompiler -Wall,-fPIC -D OFFSET=100

features: features.o other.o host.o plain.o
	$(NVCC) $^ -L/usr/local/cuda/lib64 -lcudart -lm -o $@
%.o: %.cu
	$(NVCC) $(FLAGS) -c $< -o $@
%.o: %.cc
	$(NVCC) $(FLAGS) -c $<
%.o: %.c
	$(NVCC) -O2 -c $<
