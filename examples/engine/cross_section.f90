! Integrates the cross section of e+ e- > mu+ mu- through a photon, a page of events at a time, and
! compares it with the textbook's 4 pi alpha^2 / 3s.
!
! Usage: cross_section [auto|scalar|sse2|avx2|avx512|neon|cuda]
program cross_section
  use, intrinsic :: iso_fortran_env, only: real64
  use amplane
  implicit none

  integer, parameter :: page = 4096, pages = 50
  real(real64), parameter :: pi = acos(-1.0_real64), picobarn = 3.893793721e8_real64
  real(real64), parameter :: beam = 15, s = (2*beam)**2, alpha = 1/132.507_real64

  type(amplane_process) :: process
  character(16) :: backend = 'auto'
  real(real64), allocatable :: p(:, :, :), values(:)
  real(real64) :: total = 0, squares = 0, mean, sigma, error, exact
  integer :: turn

  if (command_argument_count() > 0) call get_command_argument(1, backend)
  call process%create('e+ e- > mu+ mu- / z', backend=backend)

  allocate (p(0:3, 4, page), values(page))
  do turn = 1, pages
    call scatter(p)
    call process%evaluate(p, values)
    total = total + sum(values)
    squares = squares + sum(values**2)
  end do
  call process%free()

  ! The flux is 1/2s, and the volume of two-body phase space 1/(8 pi).
  mean = total/(page*pages)
  sigma = picobarn*mean/(16*pi*s)
  error = sigma*sqrt((squares/(page*pages)/mean**2 - 1)/(page*pages))
  exact = picobarn*4*pi*alpha**2/(3*s)
  print '(a, f8.3, a, f6.3, a, f8.3, a)', &
    'sigma =', sigma, ' +-', error, ' pb; exactly', exact, ' pb'
  if (abs(sigma - exact) > 6*error) error stop 'the cross section is wrong'
  deallocate (p, values)

contains

  ! Massless pairs, uniform in solid angle.
  subroutine scatter(momenta)
    real(real64), intent(out) :: momenta(0:, :, :)
    real(real64) :: random(2), cosine, sine, phi
    integer :: event
    do event = 1, size(momenta, 3)
      call random_number(random)
      cosine = 2*random(1) - 1
      sine = sqrt(1 - cosine**2)
      phi = 2*pi*random(2)
      momenta(0, :, event) = beam
      momenta(1:3, 1, event) = beam*[0, 0, 1]
      momenta(1:3, 2, event) = beam*[0, 0, -1]
      momenta(1:3, 3, event) = beam*[sine*cos(phi), sine*sin(phi), cosine]
      momenta(1:3, 4, event) = -momenta(1:3, 3, event)
    end do
  end subroutine
end program
