/* clang-format off */
// GNU vectors and SSE and AVX intrinsics give in a region the bits that the
// processor gives outside.  { dg-options "-mavx2 -mfma" }

#include <cstdio>
#include <cstring>
#include <immintrin.h>

typedef float four __attribute__ ((vector_size (16)));
typedef int four_ints __attribute__ ((vector_size (16)));

enum { CASES = 8, RESULTS = 120 };
struct input { float f[16]; double d[8]; int i[16]; };
struct output { alignas (32) int words[RESULTS][8]; int lines[RESULTS]; };

static inline __attribute__ ((always_inline)) void
compute (const input &in, output &out)
{
  int next = 0;
#define KEEP(...) { auto value = (__VA_ARGS__); \
  memcpy (out.words[next], &value, sizeof value); out.lines[next++] = __LINE__; }
  __m128 a = _mm_loadu_ps (in.f), b = _mm_loadu_ps (in.f + 5);
  __m128d c = _mm_loadu_pd (in.d), d = _mm_loadu_pd (in.d + 3);
  __m128i e = _mm_loadu_si128 ((const __m128i *)in.i);
  __m128i f = _mm_lddqu_si128 ((const __m128i *)(in.i + 5));
  __m256 A = _mm256_loadu_ps (in.f), B = _mm256_loadu_ps (in.f + 7);
  __m256d C = _mm256_loadu_pd (in.d), D = _mm256_loadu_pd (in.d + 4);
  __m256i E = _mm256_loadu_si256 ((const __m256i *)in.i);

  KEEP (a < b ? a + b : -a)
  KEEP ((four_ints)e >> 3 ^ ((four_ints)e > (four_ints)f))
  KEEP (__builtin_shuffle ((four)a, (four)b, (four_ints)e))
  KEEP (__builtin_convertvector ((four_ints)e, four))
  KEEP (a[in.i[0] & 3])
  KEEP (_mm_add_ss (a, b))
  KEEP (_mm_div_sd (c, d))
  KEEP (_mm256_addsub_ps (A, B))
  KEEP (_mm_min_ps (a, b))
  KEEP (_mm_max_sd (c, d))
  KEEP (_mm_min_epu8 (e, f))
  KEEP (_mm_max_epi32 (e, f))
  KEEP (_mm_sqrt_pd (_mm_andnot_pd (_mm_set1_pd (-0.), c)))
  KEEP (_mm256_fnmadd_pd (C, D, C))
  KEEP (_mm_fmaddsub_ps (a, b, a))
  KEEP (_mm_fmsub_sd (c, d, c))
  KEEP (_mm256_floor_ps (A))
  KEEP (_mm_round_sd (c, d, _MM_FROUND_TO_NEAREST_INT))
  KEEP (_mm_xor_ps (a, _mm_or_ps (b, a)))
  KEEP (_mm_cmpnle_ps (a, b))
  KEEP (_mm_cmpgt_sd (c, d))
  KEEP (_mm256_cmp_pd (C, D, _CMP_NGE_UQ))
  KEEP (_mm_comilt_sd (c, d))
  KEEP (_mm256_hsub_ps (A, B))
  KEEP (_mm_hadd_epi32 (e, f))
  KEEP (_mm_dp_ps (a, b, 0x75))
  KEEP (_mm_abs_epi16 (e))
  KEEP (_mm_avg_epu8 (e, f))
  KEEP (_mm_sad_epu8 (e, f))
  KEEP (_mm256_sad_epu8 (E, _mm256_srli_epi32 (E, 3)))
  KEEP (_mm_adds_epi16 (e, f))
  KEEP (_mm_subs_epu8 (e, f))
  KEEP (_mm_madd_epi16 (e, f))
  KEEP (_mm_mulhi_epi16 (e, f))
  KEEP (_mm_mulhi_epu16 (e, f))
  KEEP (_mm_mulhrs_epi16 (e, f))
  KEEP (_mm_maddubs_epi16 (e, f))
  KEEP (_mm_sign_epi8 (e, _mm_srai_epi16 (f, 6)))
  KEEP (_mm256_sign_epi32 (E, _mm256_srai_epi32 (E, 30)))
  KEEP (_mm256_shufflehi_epi16 (E, 0x9c))
  KEEP (_mm_shufflelo_epi16 (e, 0x63))
  KEEP (_mm_insert_ps (a, b, 0x94))
  KEEP (_mm_mul_epu32 (e, f))
  KEEP (_mm_mul_epi32 (e, f))
  KEEP (_mm_srai_epi32 (e, in.i[1] & 63))
  KEEP (_mm256_srlv_epi32 (E, _mm256_and_si256 (E, _mm256_set1_epi32 (63))))
  KEEP (_mm_slli_si128 (e, 3))
  KEEP (_mm256_srli_si256 (E, 9))
  KEEP (_mm_alignr_epi8 (e, f, 5))
  KEEP (_mm_cvtps_epi32 (a))
  KEEP (_mm_cvttpd_epi32 (c * 1e8))
  KEEP (_mm256_cvtps_pd (a))
  KEEP (_mm_cvtsd_ss (a, d))
  KEEP (_mm_cvtsi32_sd (c, in.i[2]))
  KEEP (_mm_cvtepu8_epi32 (e))
  KEEP (_mm256_packs_epi32 (E, _mm256_srai_epi32 (E, 15)))
  KEEP (_mm_packus_epi16 (e, f))
  KEEP (_mm256_movemask_ps (A))
  KEEP (_mm_testz_ps (a, b))
  KEEP (_mm256_unpackhi_ps (A, B))
  KEEP (_mm_unpacklo_epi16 (e, f))
  KEEP (_mm256_shuffle_ps (A, B, 0x4e))
  KEEP (_mm256_shuffle_pd (C, D, 6))
  KEEP (_mm_shuffle_epi32 (e, 0x1b))
  KEEP (_mm256_permute4x64_pd (C, 0x93))
  KEEP (_mm256_permutevar_pd (C, E))
  KEEP (_mm256_permute2f128_ps (A, B, 0x83))
  KEEP (_mm256_blend_ps (A, B, 0xa6))
  KEEP (_mm_blendv_pd (c, d, c))
  KEEP (_mm_movehl_ps (a, b))
  KEEP (_mm_movelh_ps (a, b))
  KEEP (_mm_move_sd (c, d))
  KEEP (_mm256_movehdup_ps (A))
  KEEP (_mm256_extractf128_pd (C, 1))
  KEEP (_mm_extract_epi16 (e, 5))
  KEEP (_mm256_insertf128_ps (_mm256_castps128_ps256 (a), b, 1))
  KEEP (_mm256_broadcast_sd (in.d + 2))
  KEEP (_mm256_broadcast_ps ((const __m128 *)in.f))
  KEEP (_mm_loadh_pd (c, in.d + 6))
  KEEP (_mm_loadl_pi (a, (const __m64 *)(in.f + 8)))
  KEEP (_mm256_maskload_ps (in.f + 1, E))
  KEEP (_mm_maskload_epi64 ((const long long *)in.i, f))
  KEEP (_mm256_i32gather_pd (in.d + 4, _mm_srai_epi32 (e, 29), 8))
  KEEP (_mm256_mask_i32gather_ps (A, in.f, _mm256_srli_epi32 (E, 28), B, 4))
  KEEP (_mm_i64gather_epi32 (in.i, _mm_srli_epi64 (e, 61), 8))
  /* An element that the mask leaves out may lie anywhere.  */
  KEEP (_mm_mask_i64gather_pd (c, in.d, _mm_set_epi64x (1LL << 58, 2), _mm_set_pd (1, -1), 8))
  _mm256_maskstore_epi32 (out.words[next++], E, E);
  _mm_storeh_pi ((__m64 *)out.words[next++], a);
}

/* One that stays a call passes whole vectors.  */
static four
power (four base, int exponent)
{
  if (exponent < 2)
    return base;
  return power (base, exponent / 2) * power (base, exponent - exponent / 2);
}

int
main ()
{
  if (!__builtin_cpu_supports ("avx2") || !__builtin_cpu_supports ("fma"))
    return 77;
  static input in[CASES];
  static output expected[CASES], found[CASES];
  unsigned state = 1;
  for (input &each : in)
    for (int at = 0; at < 16; at++)
      {
        each.i[at] = state = state * 1664525 + 1013904223;
        each.d[at % 8] = each.f[at] = (each.i[at] >> 23) / 4.f + .125f;
      }
#pragma acc parallel loop copyin(in) copy(found) // { dg-parallel }
  for (int index = 0; index < CASES; index++)
    compute (in[index], found[index]);
  for (int index = 0; index < CASES; index++)
    {
      compute (in[index], expected[index]);
      for (int at = 0; at < RESULTS; at++)
        if (memcmp (found[index].words[at], expected[index].words[at], 32))
          return printf ("line %d differs\n", expected[index].lines[at]);
    }

  static four list[1000];
  four sum = {};
#pragma acc parallel loop copyout(list) // { dg-parallel }
  for (int index = 0; index < 1000; index++)
    list[index] = power (four{ 1, -1, 2, 3 }, 2 + index % 2);
#pragma acc serial copy(sum)
  for (int index = 0; index < 1000; index++)
    sum += list[index] *= 2;
  return sum[0] != 2000 || sum[1] != 0 || sum[3] != 36000;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
