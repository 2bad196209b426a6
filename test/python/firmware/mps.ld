/* qemu's MPS2 AN386 (Cortex-M4) and MPS3 AN547 (Cortex-M55) both have this memory. */
MEMORY {
  CODE (rx) : ORIGIN = 0, LENGTH = 512K
  RAM (rw) : ORIGIN = 0x21000000, LENGTH = 2M
  WEIGHTS (r) : ORIGIN = 0x21200000, LENGTH = 2M
}
SECTIONS {
  .weights : { *(.rodata.model_weights) } > WEIGHTS
  .text : {
    LONG(ORIGIN(RAM) + LENGTH(RAM))
    KEEP(*(.vectors))
    *(.text* .rodata*)
  } > CODE
  .ARM.exidx : { *(.ARM.exidx*) } > CODE
  /* qemu loads and clears these. */
  .data : { *(.data*) } > RAM
  .bss : { *(.bss*) } > RAM
}
ENTRY(reset)
