      subroutine dsig_vec(all_p, all_wgt, all_xbk, all_q2fact, all_cm_rap, iconf_vec, iproc,
     &     imirror_vec, all_out, vecsize_used)
      stop 3
      end

c     The matrix element, times what an event's state holds: 1-x, and a scale that follows from x.
      function dsigproc(pp, iconf, iproc, imirror, symconf, confsub, wgt, imode)
      include 'run.inc'
      double precision dsigproc, pp(0:3, 5), p(0:3, 5), boosted(0:3, 5), omx_ee(2)
      integer symconf(0:4), perms(5, 4), signs(5), confsub(1, 4), hel, flow
      common /to_ee_omx1/ omx_ee
      include 'symperms.inc'
      call switchmom(pp, p, perms(1, symconf(iconf)), signs, 5)
      if (imirror .eq. 2) p(2:3, :) = -p(2:3, :)
      boosted = p
      if (frame_id .ne. 6) call boost_to_frame(p, frame_id, boosted)
      call smatrix1(boosted, 0.5d0, 0.5d0, confsub(1, symconf(iconf)), 1, dsigproc, hel, flow)
      print '(a, i0)', 'flow ', flow
      dsigproc = dsigproc * omx_ee(1) * q2fact(1)
      end
