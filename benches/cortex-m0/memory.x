/* The nRF51822 of QEMU's micro:bit, with more of both memories, so that a bad figure can be read. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 1024K
  RAM : ORIGIN = 0x20000000, LENGTH = 256K
}
