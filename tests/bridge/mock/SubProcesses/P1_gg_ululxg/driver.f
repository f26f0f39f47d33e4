c     Reads settings and 8 points, each with the mock's own value, and evaluates them as MadEvent does:
c     in pages, or one by one. The second warp has another configuration, and may be mirrored.
      program driver
      include 'state.inc'
      double precision points(28, 8), weights(8), xs(2, 8), q2facts(2, 8), rapidities(8), values(8)
      double precision dsigproc
      integer events, event, mirror
      logical passcuts
      namelist /settings/ events, mirror, ickkw, frame_id, fbridge_mode, multi_channel, pol,
     &     small_width_treatment, sde_strat
      data events, mirror, frame_id, fbridge_mode, pol /8, 2, 6, 1, 1d0, 1d0/
      data mapconfig, symconf /4, 1, 2, 3, 4, 2, 1, 3, 0, 0/
      sde_strat = 1
      read (*, settings)
      call counters_initialise()
      call fbridgecreate(fbridge_pbridge, events, 5, 4)
      points = 0
      do event = 1, 8
         omx_ee = 0
         if (passcuts(points(1, event), events)) stop 2
         read (*, *) points(:20, event), own_values(event)
         omx_ee = event
         if (.not. passcuts(points(1, event), events)) stop 2
         xs(:, event) = [event / 10d0, event / 100d0]
         rapidities(event) = event
         if (events .gt. 1) cycle
         xbk = xs(:, event)
         cm_rap = event
         iconfig = 1
         call update_scale_coupling(points(1, event), weights(event))
         values(event) = dsigproc(points(1, event), 1, 1, 1, symconf, [1], weights(event), 0)
      end do
      weights = 1
      q2facts = 0
      if (events .gt. 1) call dsig_vec(points, weights, xs, q2facts, rapidities, [1, 2], 1,
     &     [1, mirror], values, events)
      print '(a, 8es25.17)', 'values', values
      if (fbridge_mode .lt. 0) print '(a, i0)', 'compared ', fbridge_ncbyf1
      call fbridgedelete(fbridge_pbridge)
      call counters_finalise()
      end
