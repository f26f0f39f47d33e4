  ! Polynomials, derivatives and single diagrams: see docs/terms.md.

  subroutine find_inputs(self, names, inputs, batch, result)
    class(amplane_process), intent(in) :: self
    character(*), intent(in) :: names(:)
    integer(c_int32_t), intent(inout), target :: inputs(size(names))
    type(c_batch), intent(inout) :: batch
    type(outcome), intent(inout) :: result
    type(c_error) :: error
    integer :: i
    if (size(names) == 0) call refuse(result, 'no parameters are named')
    do i = 1, size(names)
      if (result%status /= amplane_ok) return
      call note(result, c_find_input(self%handle, trim(adjustl(names(i)))//c_null_char, inputs(i), &
                                     error), error)
      batch%inputs = c_loc(inputs)
      batch%input_count = i
    end do
  end subroutine

  ! Allocates `terms` and, unless that leaves it empty, returns its address.
  type(c_ptr) function made(terms, count, p) result(address)
    real(real64), allocatable, intent(out), target :: terms(:, :)
    integer(c_size_t), intent(in) :: count
    real(real64), intent(in) :: p(:, :, :)
    allocate (terms(count, size(p, 3)))
    address = c_null_ptr
    if (size(terms) > 0) address = c_loc(terms)
  end function

  subroutine run_terms(self, batch, p, result, alpha_s, subprocess, pdg)
    class(amplane_process), intent(in) :: self
    type(c_batch), intent(inout) :: batch
    real(real64), intent(in), contiguous, target :: p(:, :, :)
    type(outcome), intent(inout) :: result
    real(real64), intent(in), optional, contiguous :: alpha_s(:)
    integer, intent(in), optional :: subprocess
    integer(int32), intent(in), optional, contiguous :: pdg(:, :)
    if (size(p) > 0) batch%momenta = c_loc(p)
    if (result%status == amplane_ok) &
      call run(self, batch, shape(p), result, alpha_s=alpha_s, subprocess=subprocess, pdg=pdg)
  end subroutine

  ! coefficients(:, i) becomes the polynomial in the named inputs, for the momenta p(0:3, legs, i).
  subroutine polynomial(self, p, names, coefficients, alpha_s, subprocess, pdg, stat, errmsg)
    class(amplane_process), intent(in) :: self
    real(real64), intent(in), contiguous :: p(:, :, :)
    character(*), intent(in) :: names(:)
    real(real64), allocatable, intent(out), target :: coefficients(:, :)
    real(real64), intent(in), optional, contiguous :: alpha_s(:)
    integer, intent(in), optional :: subprocess
    integer(int32), intent(in), optional, contiguous :: pdg(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t), target :: inputs(size(names))
    type(c_batch) :: batch
    type(c_error) :: error
    type(outcome) :: result
    call find_inputs(self, names, inputs, batch, result)
    if (result%status == amplane_ok) call note(result, c_polynomial_degree( &
      self%handle, batch%inputs, batch%input_count, batch%polynomial_degree, error), error)
    batch%polynomial = made(coefficients, &
                            c_polynomial_size(batch%input_count, batch%polynomial_degree), p)
    call run_terms(self, batch, p, result, alpha_s, subprocess, pdg)
    call deliver(result, stat, errmsg)
  end subroutine

  ! derivatives(k, i) becomes that of |M|^2 by input names(k).
  subroutine gradient(self, p, names, derivatives, alpha_s, subprocess, pdg, stat, errmsg)
    class(amplane_process), intent(in) :: self
    real(real64), intent(in), contiguous :: p(:, :, :)
    character(*), intent(in) :: names(:)
    real(real64), allocatable, intent(out), target :: derivatives(:, :)
    real(real64), intent(in), optional, contiguous :: alpha_s(:)
    integer, intent(in), optional :: subprocess
    integer(int32), intent(in), optional, contiguous :: pdg(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t), target :: inputs(size(names))
    type(c_batch) :: batch
    type(outcome) :: result
    call find_inputs(self, names, inputs, batch, result)
    batch%gradient = made(derivatives, size(names, kind=c_size_t), p)
    call run_terms(self, batch, p, result, alpha_s, subprocess, pdg)
    call deliver(result, stat, errmsg)
  end subroutine

  ! derivatives(1:3, leg, i) become those of |M|^2 by px, py and pz on shell, and (0, leg, i) is 0.
  subroutine momentum_gradient(self, p, derivatives, alpha_s, subprocess, pdg, stat, errmsg)
    class(amplane_process), intent(in) :: self
    real(real64), intent(in), contiguous :: p(:, :, :)
    real(real64), allocatable, intent(out), target :: derivatives(:, :, :)
    real(real64), intent(in), optional, contiguous :: alpha_s(:)
    integer, intent(in), optional :: subprocess
    integer(int32), intent(in), optional, contiguous :: pdg(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_batch) :: batch
    type(outcome) :: result
    allocate (derivatives(0:3, size(p, 2), size(p, 3)))
    if (size(derivatives) > 0) batch%momentum_gradient = c_loc(derivatives)
    call run_terms(self, batch, p, result, alpha_s, subprocess, pdg)
    call deliver(result, stat, errmsg)
  end subroutine

  ! squares(k, i) becomes that of diagram k alone.
  subroutine diagram_values(self, p, squares, alpha_s, subprocess, stat, errmsg, groups)
    class(amplane_process), intent(in) :: self
    real(real64), intent(in), contiguous :: p(:, :, :)
    real(real64), allocatable, intent(out), target :: squares(:, :)
    real(real64), intent(in), optional, contiguous :: alpha_s(:)
    integer, intent(in), optional :: subprocess
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer, intent(in), optional :: groups(:)  ! each diagram's row of squares, or 0
    integer(c_int32_t), allocatable, target :: columns(:)
    integer(c_size_t) :: chosen, count
    type(c_batch) :: batch
    type(c_error) :: error
    type(outcome) :: result
    chosen = 0
    count = 0
    if (present(subprocess)) chosen = subprocess - 1
    call note(result, c_diagrams(self%handle, chosen, count, c_null_ptr, 0_c_size_t, error), error)
    if (present(groups)) then
      columns = [groups - 1, -1]  ! never empty, so that it has an address
      batch%diagram_groups = c_loc(columns)
      batch%diagram_count = size(groups)
      count = maxval(columns) + 1
    end if
    batch%diagram_values = made(squares, count, p)
    call run_terms(self, batch, p, result, alpha_s, subprocess)
    call deliver(result, stat, errmsg)
  end subroutine
