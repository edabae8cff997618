#define STEP_SECONDS (1.0f / 60) // @host
