/* What a denoiser declares about itself. Its sliders, flags and project keys follow from this. */
#pragma once

#include "config.h"

#include "gpu/core/watch.h"
#include "gpu/noise/noise.h"

G_BEGIN_DECLS

#define SC_MAX_DENOISE_PARAMS 6

/* What a parameter means to the code that serves all methods. */
typedef enum
{
  SC_ROLE_NONE,
  SC_ROLE_STEPS,    /* a whole number; a method without it takes one step */
  SC_ROLE_TIMESTEP, /* must stay under the method's bound... */
  SC_ROLE_LAMBDA,   /* ...which depends on this */
  SC_ROLE_SIGMA,    /* stands in for the measured noise */
} ScParamRole;

/* Texts are marked for translation but not translated. Methods may share a name. */
typedef struct
{
  const char *name; /* the flag; after the method's name and a dash, the key in projects */
  const char *label;
  const char *help;
  ScParamRole role;
  double min, max;
  double slider_min, slider_max; /* logarithmic; 0 for `min` and `max` */
  gboolean smooths_less;         /* as it grows, so its slider shows the reciprocal */
  gboolean advanced;
} ScDenoiseParam;

#define SC_TIMESTEP_PARAM                                                                          \
  "timestep", N_ ("Timestep"), N_ ("How far each step goes"), SC_ROLE_TIMESTEP, 1e-6, 1e6
#define SC_SIGMA_PARAM                                                                             \
  "sigma", N_ ("Sigma"), N_ ("The strength of the noise, in levels of 255"), SC_ROLE_SIGMA, 0,     \
      255, 0.5, 100
#define SC_STEPS_PARAM                                                                             \
  "steps", N_ ("Steps"), N_ ("How many steps are taken"), SC_ROLE_STEPS, 0, 100000, 1

/* A run on its way. */
typedef struct
{
  const double *value; /* in the order of the method's parameters */
  const ScNoise *noise;
  const void *kernels; /* the method's own table, for the input's device */
  ScBuffer *input;
  ScBuffer *current; /* a step replaces it */
  gpointer state;    /* the method's own; NULL before the first step */
  gpointer cache;    /* also its own, for what holds of the input whatever the values are */
} ScDenoiseRun;

typedef struct
{
  const void *cpu, *cuda;
} ScKernels;

#ifdef SC_HAVE_CUDA
#define SC_KERNELS(cpu, cuda) &(cpu), &(cuda)
#else
#define SC_KERNELS(cpu, cuda) &(cpu), NULL
#endif

typedef struct
{
  const char *name;
  const char *label;
  ScDenoiseParam params[SC_MAX_DENOISE_PARAMS];
  /* The automatic value of a parameter. Those before it are settled in `value`. */
  double (*choose) (int param, const double *value, const ScNoise *noise);
  /* Timesteps under this are stable. NULL if all are. */
  double (*timestep_bound) (double lambda);
  /* Changes the settings to those that do the same to the image at half its size. */
  void (*halve) (double *value, ScNoise *noise);
  gboolean needs_profile; /* of the noise */

  ScKernels kernels;
  /* Takes from 1 to `steps` steps and returns how many, or 0 if it was cancelled. */
  int (*step) (ScDenoiseRun *run, int steps, const ScWatch *watch);
  int gpu_slice_steps;       /* the fewest that are worth a pause on a GPU; 0 for one */
  GDestroyNotify free_state; /* NULL if the image is all the state there is */
  GDestroyNotify free_cache;
} ScDenoiseSpec;

static inline const void *
sc_kernels_for (const ScKernels *kernels, const ScDevice *device)
{
  return sc_device_is_cpu (device) ? kernels->cpu : kernels->cuda;
}

/* The measured level that a method starts from. */
static inline double
sc_noise_sigma_for (const ScNoise *noise, const ScDenoiseSpec *spec)
{
  return spec->needs_profile ? noise->profile.sigma : noise->sigma;
}

/* Keeps a lambda finite for an image without noise. */
static inline double
sc_noise_nonzero_sigma (const ScNoise *noise)
{
  return MAX (noise->sigma, 0.1);
}

G_END_DECLS
