/* The list of denoisers. */
#pragma once

#include "gpu/denoise/method.h"

/* Each line has a method's number, its descriptor, and how many parameters that has. */
#define SC_DENOISE_METHODS(METHOD)                                                                 \
  METHOD (SC_DENOISE_BM3D, sc_bm3d_spec, 4)                                                        \
  METHOD (SC_DENOISE_TV, sc_tv_spec, 4)                                                            \
  METHOD (SC_DENOISE_DCT, sc_dct_spec, 1)                                                          \
  METHOD (SC_DENOISE_DIFFUSION, sc_diffusion_spec, 3)                                              \
  METHOD (SC_DENOISE_TV_FLOW, sc_tv_flow_spec, 3)

#define SC_METHOD_NUMBER(number, spec, n_params) number,
#define SC_METHOD_EXTERN(number, spec, n_params) extern const ScDenoiseSpec spec;
/* NOLINTNEXTLINE(bugprone-macro-parentheses): a term of a sum */
#define SC_METHOD_COUNT(number, spec, n_params) +(n_params)

typedef enum
{
  SC_DENOISE_METHODS (SC_METHOD_NUMBER) SC_N_DENOISE_METHODS,
} ScDenoiseMethod;

#define SC_N_DENOISE_PARAMS (0 SC_DENOISE_METHODS (SC_METHOD_COUNT))

SC_DENOISE_METHODS (SC_METHOD_EXTERN)

const ScDenoiseSpec *sc_denoise_spec (ScDenoiseMethod method);
int sc_denoise_count_params (ScDenoiseMethod method);
/* The place among the method's parameters, or -1. */
int sc_denoise_find_role (ScDenoiseMethod method, ScParamRole role);
