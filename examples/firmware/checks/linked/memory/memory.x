/* These images never run, and the one with every node is larger than a micro:bit. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 4M
  RAM : ORIGIN = 0x20000000, LENGTH = 16K
}
