# Where data is absent, its extent cannot be known and the memory around it is
# too large, the error names the pointer and a clause for it, and no kernel runs
# into it.

. "$top_srcdir/testsuite/lib/script.sh"

cat > program.c <<'END'
#include <sys/mman.h>

struct node { struct node *next; int *values; };

static int
total (const struct node *node, int index)
{
  return node ? node->values[index] ^ 3 * total (node->next, index) : 0;
}

int
main (int count, char **words)
{
  int *data = mmap (0, 64 << 20, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  int places[99] = { 0 }, *rows[2] = { data, data + 9 }, **table = rows, sum = 0;
  struct node last = { 0, data }, first = { &last, data }, *head = &first;
  switch (words[count - 1][0])
    {
    case 'p':
#pragma acc kernels
      for (int i = 0; i < 99; i++)
        sum += data[places[i] ^ i];
      break;
    case 'r':
#pragma acc kernels copyin(rows)
      for (int i = 0; i < 99; i++)
        sum += table[i % 2][places[i] ^ i];
      break;
    case 'l':
#pragma acc serial copy(sum)
      for (struct node *p = head; p; p = p->next)
        sum += p->values[places[sum] ^ sum];
      break;
    case 'm':
      /* sim shares this memory, so a page that is gone stands in for the GPU.  */
      munmap (data + (8 << 20), 4096);
#pragma acc serial copy(sum)
      sum = total (head, 8 << 20);
      break;
    case 'd':
#pragma acc serial copy(sum) copyin(first, last) default(present)
      for (struct node *p = head; p; p = p->next)
        sum += p->values[0];
    }
  return sum;
}
END
$CC $ACC program.c -o program
export ACC_DEVICE_TYPE=sim ACCPLUG_SIM_MEMORY=64
one_error "program.c:20: accplug: 'data' is not present .* cannot be known" ./program pointer
one_error "such as copy\(data\[0:n\]\)" ./program pointer
one_error "such as copy\(table\[.*\]\[0:n\]\)" ./program row
one_error "such as copy\(p->values\[0:n\]\)" ./program list
one_error "'values' is not present, .* cannot be known" ./program maybe
one_error "'p->values' is used under default.present." ./program default

# SPDX-License-Identifier: GPL-3.0-or-later
