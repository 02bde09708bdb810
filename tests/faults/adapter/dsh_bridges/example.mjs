export * from '../../../../conformance/mse_conform/mutants/adapter/dsh_checkout/mutants/example.mjs';
