c     Amplane's loop over a page of MadEvent's events. 'amplane madevent' writes this file.
c
c     MadEvent keeps one event's state in common blocks: scales, alpha_s, flavours, clustering. Its
c     own DSIG_VEC does each step for the whole page before the next, so that the later steps see the
c     state of the last event. Here only the matrix elements are computed for the whole page. Each
c     event then goes through MadEvent's code for single events, which finds its matrix element ready.
c
c     The linker's --wrap=NAME sends calls of NAME to __wrap_NAME, and those of __real_NAME to NAME.
      module amplane_pages
      implicit none
      include 'genps.inc'
      include 'nexternal.inc'
      include 'maxamps.inc'
      include 'cluster.inc'
      include 'run.inc'
      include 'coupl.inc'
      include 'fbridge_common.inc'

c     The common blocks for which MadEvent has no include file.
      integer imirror, iproc, mapconfig(0:lmaxconfigs), iconfig, symconf(0:lmaxconfigs)
      integer isum_hel, numevts(2, maxsproc, lmaxconfigs)
      logical multi_channel, set_cm_rap
      double precision cm_rap, omx_ee(2), pol(2), sumwgt(2, maxsproc, lmaxconfigs)
      double precision stot, beam_masses(2)
      common /to_stot/ stot, beam_masses
      common /to_mirror/ imirror, iproc
      common /to_mconfigs/ mapconfig, iconfig
      common /to_symconf/ symconf
      common /to_matrix/ isum_hel, multi_channel
      common /to_cm_rap/ set_cm_rap, cm_rap
      common /to_ee_omx1/ omx_ee
      common /to_polarization/ pol
      common /dsig_sumproc/ sumwgt, numevts

      integer i, confsub(maxsproc, lmaxconfigs), perms(nexternal, lmaxconfigs)
      include 'config_subproc_map.inc'
      include 'symperms.inc'

c     FBRIDGE_MODE, from the back end or CUDACPP_RUNTIME_FBRIDGEMODE. Below 0 every event is compared.
      integer, parameter :: fortran_only = 0

c     A job compares with MadEvent's own matrix element until so many events agree, or differ. A few
c     may differ by rounding alone, as where a t-channel photon is almost real.
      integer, parameter :: enough_agreeing = 4, too_many_differing = 8
      double precision, parameter :: check_tolerance = 1d-4
      integer :: agreeing = 0, differing = 0

      integer :: page_size = 0, page_filled = 0, page_current = 0
      double precision page_p(0:3, nexternal, vecsize_memmax), page_omx_ee(2, vecsize_memmax)
      double precision, dimension(vecsize_memmax) :: page_g, page_hel_random, page_flow_random,
     &     page_value, page_unweighted
      integer, dimension(vecsize_memmax) :: page_diagram, page_graph, page_hel, page_flow

      interface
         integer function own_passcuts(p, events) bind(c, name='__real_passcuts_')
         double precision p(*)
         integer events
         end function

         subroutine own_smatrix(p, hel_random, flow_random, diagram, slot, value, hel, flow)
     &        bind(c, name='__real_smatrix1_')
         double precision p(*), hel_random, flow_random, value
         integer diagram, slot, hel, flow
         end subroutine
      end interface

      contains

      subroutine refuse(cause, cure)
      character(*) cause, cure
      write (0, '(4a)') 'amplane: error: ', cause, '; ', cure
      stop 1
      end subroutine

      subroutine begin_job(events)
      integer events
      if (mod(events, warp_size) .ne. 0 .or. (events .eq. 1 .and. vecsize_memmax .gt. 1))
     &     call refuse('MadEvent cannot run pages of this size', 'unset CUDACPP_RUNTIME_VECSIZEUSED')
      page_size = events
      if (fbridge_mode .ne. fortran_only)
     &     call amplane_follow_run_card(fbridge_pbridge, pol, small_width_treatment, sde_strat,
     &     bwcutoff, tmin_for_channel, stot)
      call init_good_hel()   ! an earlier job's list rests on the few events that it compared
      end subroutine

c     Each point that passes joins the page. MadEvent keeps all its state but a dressed lepton's 1-x.
      integer function passes_cuts(p, events) bind(c, name='__wrap_passcuts_')
      double precision p(*)
      integer events
      if (page_size .eq. 0) call begin_job(events)
      passes_cuts = own_passcuts(p, events)
      if (btest(passes_cuts, 0)) then
         page_filled = mod(page_filled, page_size) + 1
         page_omx_ee(:, page_filled) = omx_ee
      end if
      end function

c     --- The matrix elements ---

c     A boost into a leg's rest frame leaves it a momentum of rounding errors, as its spin axis.
      subroutine add_to_page(event, p)
      integer event, leg
      double precision p(0:3, nexternal)
      page_p(:, :, event) = p
      do leg = 1, nexternal
         if (all(abs(p(1:3, leg)) .lt. 1d-9 * p(0, leg))) page_p(1:3, leg, event) = 0
      end do
      page_g(event) = g
      page_diagram(event) = confsub(1, iconfig)
      page_graph(event) = iconfig
      if (ickkw .gt. 0 .and. igraphs(1) .gt. 0) page_graph(event) = igraphs(1)
      call ranmar(page_hel_random(event))
      call ranmar(page_flow_random(event))
      end subroutine

      logical function is_comparing()
      is_comparing = agreeing .lt. enough_agreeing .or. fbridge_mode .lt. 0
      end function

      subroutine evaluate_page()
      call counters_smatrix1multi_start(0, page_size)
      if (is_comparing() .or. .not. multi_channel)
     &     call fbridgesequence_nomultichannel(fbridge_pbridge, page_p, page_g, page_hel_random,
     &     page_flow_random, page_graph, page_unweighted, page_hel, page_flow, .false.)
      if (multi_channel) then
         call fbridgesequence(fbridge_pbridge, page_p, page_g, page_hel_random, page_flow_random,
     &        page_diagram, page_graph, page_value, page_hel, page_flow, .false.)
      else
         page_value(:page_size) = page_unweighted(:page_size)
      end if
      call counters_smatrix1multi_stop(0)
      end subroutine

c     MadEvent's own value, summed over helicities and without a channel's weight.
      double precision function own_value(event)
      integer event, hel, flow, saved_isum_hel
      logical saved_multi_channel
      saved_isum_hel = isum_hel
      saved_multi_channel = multi_channel
      isum_hel = 0
      multi_channel = .false.
      call update_as_param(1)
      call counters_smatrix1multi_start(-1, 1)
      call own_smatrix(page_p(0, 1, event), page_hel_random(event), page_flow_random(event),
     &     page_diagram(event), 1, own_value, hel, flow)
      call counters_smatrix1multi_stop(-1)
      isum_hel = saved_isum_hel
      multi_channel = saved_multi_channel
      end function

c     This catches whatever else went into the Fortran: a filter on diagrams, an edit by hand.
c     The sign of an interference follows the helicity drawn, and so is left out.
      subroutine compare(event)
      integer event
      double precision ours, theirs, excess
      character(100) values
      ours = abs(page_unweighted(event))
      theirs = abs(own_value(event))
      if (abs(ours - theirs) .le. check_tolerance * theirs) then
         agreeing = agreeing + 1
      else if (agreeing .lt. enough_agreeing) then
         differing = differing + 1
      end if

      if (fbridge_mode .lt. 0 .and. theirs .gt. 0) then
         excess = ours / theirs - 1
         fbridge_ncbyf1 = fbridge_ncbyf1 + 1
         fbridge_cbyf1sum = fbridge_cbyf1sum + excess
         fbridge_cbyf1sum2 = fbridge_cbyf1sum2 + excess**2
         fbridge_cbyf1min = min(fbridge_cbyf1min, excess)
         fbridge_cbyf1max = max(fbridge_cbyf1max, excess)
      end if
      if (differing .lt. too_many_differing) return
      write (values, '(a, es14.7e3, a, es14.7e3)') 'the matrix element is ', ours,
     &     ', and that of matrix1.f ', theirs
      call refuse(trim(values) // ', so the Fortran holds more than its process and model say',
     &     'set cudacpp_backend = fortran in the run card')
      end subroutine

c     With a page of one MadEvent runs its code for single events by itself.
      subroutine matrix_element(p, hel_random, flow_random, diagram, slot, value, hel, flow)
     &     bind(c, name='__wrap_smatrix1_')
      double precision p(0:3, nexternal), hel_random, flow_random, value
      integer diagram, slot, hel, flow
      logical is_ready
      if (imirror .eq. 2 .and. pol(1) .ne. pol(2))
     &     call refuse('MadEvent would give each beam the polarisation of the other in a mirrored '
     &     // 'subprocess', 'generate the process with one particle for each beam')
      if (fbridge_mode .eq. fortran_only) then
         call own_smatrix(p, hel_random, flow_random, diagram, slot, value, hel, flow)
         return
      end if
      if (page_size .eq. 1) then
         page_current = 1
         call add_to_page(1, p)
         call evaluate_page()
      end if

      is_ready = page_current .gt. 0
      if (is_ready) is_ready = diagram .eq. page_diagram(page_current) .and.
     &     all(abs(p - page_p(:, :, page_current)) .le. 1d-8 * maxval(p))
      if (.not. is_ready) call refuse('this MadEvent does not hand its events on as 3.6 and 3.7 do',
     &     'run amplane madevent --undo')

      if (is_comparing()) call compare(page_current)
      value = page_value(page_current)
      hel = page_hel(page_current)
      flow = page_flow(page_current)
      end subroutine

c     --- A page ---

c     Mirroring swaps the beams.
      subroutine mirror_beams()
      if (imirror .ne. 2) return
      xbk = xbk(2:1:-1)
      cm_rap = -cm_rap
      end subroutine

c     Gives the momenta that DSIGPROC will make of the point, and sets their scales, couplings and
c     resonances. The weight becomes 0 if they fail a cut on the clustering.
      subroutine set_scales(point, weight, p)
      double precision point(4 * maxdim / 3 + 14), weight, p(0:3, nexternal)
      double precision padded(size(point))
      integer signs(nexternal)
      logical is_cut, cut_bw
      signs = 1
      call switchmom(point, p, perms(1, mapconfig(iconfig)), signs, nexternal)
      if (imirror .eq. 2) p(2:3, :) = -p(2:3, :)
      padded = point
      padded(:size(p)) = reshape(p, [size(p)])
      call mirror_beams()
      call update_scale_coupling(padded, weight)
      call mirror_beams()
      is_cut = cut_bw(p)
      end subroutine

c     The events of a warp share their permutation of a configuration, and whether they are mirrored.
      subroutine integrand(points, weights, xs, q2facts, rapidities, permutations, process, mirrors,
     &     values, events) bind(c, name='__wrap_dsig_vec_')
      integer permutations(*), process, mirrors(*), events
      double precision points(4 * maxdim / 3 + 14, *), weights(*), xs(2, *), q2facts(2, *),
     &     rapidities(*), values(*)
      integer event, permutation
      double precision p(0:3, nexternal), boosted(0:3, nexternal), dsigproc

      do event = 1, events
         call enter_event()
         boosted = p
         if (frame_id .ne. 6) call boost_to_frame(p, frame_id, boosted)
         call add_to_page(event, boosted)
      end do
      if (fbridge_mode .ne. fortran_only) call evaluate_page()

      do event = 1, events
         values(event) = 0
         if (weights(event) .eq. 0) cycle
         call enter_event()
         page_current = event
         values(event) = dsigproc(points(1, event), permutation, process, imirror, symconf, confsub,
     &        weights(event), 0)
         if (values(event) .le. 0) cycle
         sumwgt(imirror, process, permutation) = sumwgt(imirror, process, permutation)
     &        + abs(values(event) * weights(event))
         numevts(imirror, process, permutation) = numevts(imirror, process, permutation) + 1
      end do
      page_current = 0

      contains

         subroutine enter_event()
         permutation = permutations((event - 1) / warp_size + 1)
         imirror = mirrors((event - 1) / warp_size + 1)
         iproc = process
         iconfig = symconf(permutation)
         xbk = xs(:, event)
         omx_ee = page_omx_ee(:, event)
         cm_rap = rapidities(event)
         q2fact = q2facts(:, event)
         call set_scales(points(1, event), weights(event), p)
         end subroutine
      end subroutine

      end module
