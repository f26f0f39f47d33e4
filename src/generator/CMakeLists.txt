# A point must have the same bits wherever it lies in a batch, so only lanes_mul_add may fuse.
set(AMPLANE_GENERATOR_KERNEL_OPTIONS LIBRARIES amplane_internal OPTIONS -ffp-contract=off
    CUDA_OPTIONS --fmad=false CACHE INTERNAL "")

amplane_add_part(generator
  outline.c setup.c widths.c bundling.c tally.c records.c worker.c pass.c
  training.c integration.c sampling.c generator.c
  phase_space/poles.c phase_space/topologies.c phase_space/channels.c phase_space/grids.c
  phase_space/kinship.c phase_space/adaptation.c phase_space/slots.c)
lanes_add_kernels(amplane_generator_kernels ${AMPLANE_GENERATOR_KERNEL_OPTIONS}
                  SOURCES kernels/draw.c kernels/volume.c kernels/weigh.c kernels/diagram.c kernels/cluster.c
                          kernels/outcome.c)
target_link_libraries(amplane_generator PUBLIC lanes::headers)

target_sources(amplane_generator PRIVATE run/card.c run/classes.c run/cuts.c run/divergence.c
               run/entries.c run/limits.c run/objections.c run/probe.c run/scales.c
               run/systematics.c run/values.c)

target_sources(amplane_generator PRIVATE production/crew.c production/parcel.c
               production/pipeline.c production/post.c production/rounds.c
               production/shared_pass.c production/shared_rounds.c production/stints.c)

target_sources(amplane_generator PRIVATE saved/channel_tables.c saved/envelope.c saved/resuming.c
               saved/saving.c saved/sections.c saved/sieves.c saved/trained.c)
target_link_libraries(amplane_generator PRIVATE ZLIB::ZLIB Deflate::Deflate)

target_sources(amplane_generator PRIVATE journey.c clustering/table.c record/history.c)

target_sources(amplane_generator PRIVATE surrogate/features.c surrogate/fit.c surrogate/schooling.c)
lanes_add_kernels(amplane_estimate_kernel ${AMPLANE_GENERATOR_KERNEL_OPTIONS} PRECISION 32
                  SOURCES surrogate/estimate_kernel.c)
lanes_add_kernels(amplane_descent_kernel LIBRARIES amplane_internal OPTIONS -fno-strict-aliasing
                  PRECISION 32 SOURCES surrogate/descent_kernel.c TARGETS sse2 avx2 avx512 neon)
target_link_libraries(amplane_generator_kernels INTERFACE amplane_estimate_kernel
                                                          amplane_descent_kernel)

target_sources(amplane_generator PRIVATE record/file.c record/flows.c record/header.c
  record/junctions.c
               record/resonances.c record/tree_draw.c record/trees.c)

target_sources(amplane_generator PRIVATE weights/as_sample.c weights/factors.c
               weights/reweighting.c weights/tags.c
               weights/uncertainties.c weights/variations.c weights/weights.c)
lanes_add_kernels(amplane_weight_kernels ${AMPLANE_GENERATOR_KERNEL_OPTIONS}
                  SOURCES weights/lookups.c TARGETS sse2 avx2 avx512 neon)

target_sources(amplane_generator PRIVATE page/chart.c page/chronicle.c page/histograms.c
               page/observables.c page/page.c)
