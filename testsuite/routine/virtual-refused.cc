// A virtual call on objects that differ.  { dg-do compile }

struct shape
{
#pragma acc routine seq
  virtual double area () const;
};

void
measure (shape **shapes, double *areas)
{
#pragma acc parallel loop
  for (int index = 0; index < 100; index++)
    areas[index] = shapes[index]->area (); // { dg-error "virtual call" }
}
