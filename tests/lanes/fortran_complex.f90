! Fortran's complex arrays go to lanes' types and back, from places that are not aligned for those.
program fortran_complex
  use, intrinsic :: iso_c_binding
  implicit none

  interface
    subroutine conjugate_pairs(wide, narrow) bind(c)
      import
      complex(c_double_complex), intent(inout) :: wide(2)
      complex(c_float_complex), intent(inout) :: narrow(2)
    end subroutine
  end interface

  ! A real between two arrays keeps one of them from being aligned to its elements' size.
  type, bind(c) :: skewed
    complex(c_double_complex) :: wide(2)
    real(c_double) :: gap
    complex(c_double_complex) :: other_wide(2)
    complex(c_float_complex) :: narrow(2)
    real(c_float) :: other_gap
    complex(c_float_complex) :: other_narrow(2)
  end type

  complex, parameter :: values(2) = [(1, 2), (3, 4)]
  type(skewed) :: arrays

  arrays = skewed(values, 0, 2*values, 3*values, 0, 4*values)
  call conjugate_pairs(arrays%wide, arrays%narrow)
  call conjugate_pairs(arrays%other_wide, arrays%other_narrow)
  if (.not. all(abs([arrays%wide, arrays%other_wide] - conjg([values, 2*values])) <= 0)) error stop 1
  if (.not. all(abs([arrays%narrow, arrays%other_narrow] - conjg([3*values, 4*values])) <= 0)) &
    error stop 2
end program
