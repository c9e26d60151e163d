/* Write a kernel's plan as text.  */

#include "schedule/planner.h"

const char *
kernel_style_name (enum kernel_style style)
{
  static const char *const names[]
      = { "serial", "flat", "tiled", "rows", "block", "gangs", "chunks" };
  return names[style];
}

void
kernel_plan_dump (const struct kernel_plan *plan, struct model *model,
                  FILE *file)
{
  fprintf (file, "%s kernel for loop %d\n", kernel_style_name (plan->style),
           plan->top);
  if (plan->split_loop)
    fprintf (file, "  pieces of loop %d\n", plan->split_loop);
  if (plan->registers)
    fprintf (file, "  registers %d\n", plan->registers);
  if (plan->guard)
    fprintf (file, "  guard %s\n", expr_text (model, plan->guard));
  if (plan->prefer)
    fprintf (file, "  prefer %s\n", expr_text (model, plan->prefer));
  for (int loop = plan->top;
       loop < model->loop_count && loop_encloses (model, plan->top, loop);
       loop++)
    {
      const struct loop_plan *each = &plan->loops[loop];
      fprintf (file,
               "  loop %d: levels %u, free %u, threads %d, jam %d, unroll %d, "
               "chunk %d, elements %d, privatisations %d\n",
               loop, each->levels, each->free_levels, each->threads, each->jam,
               each->unroll, each->chunk, each->element_count,
               each->privatisation_count);
    }
  static const char *const kinds[]
      = { "plain", "early", "forwarded", "staged", "repeated", "dead" };
  for (int access = 0; access < plan->access_count; access++)
    if (plan->accesses[access].kind)
      fprintf (file, "  access %d: %s in loop %d\n", access,
               kinds[plan->accesses[access].kind], plan->accesses[access].loop);
}
