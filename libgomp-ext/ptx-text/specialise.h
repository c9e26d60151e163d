/* Let a PTX module use instructions that only some GPUs have.  */

#ifndef ACCPLUG_PTX_TEXT_SPECIALISE_H
#define ACCPLUG_PTX_TEXT_SPECIALISE_H

/* A comment that stands for STATEMENT on a GPU that takes the PTX target
   sm_NUMBER.  */
#define PTX_ONLY_FOR(number, statement) PTX_MARK (number) statement "*/\n"
#define PTX_MARK(number) "/*sm_" #number ": "

/* Edit the module TEXT for a GPU of the compute capability MAJOR.MINOR.  */
void ptx_specialise (char *text, int major, int minor);

#endif
