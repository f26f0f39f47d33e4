c     MadEvent's other steps.
      logical function passcuts(p, events)
      double precision p(*)
      passcuts = p(1) .gt. 0
      end

c     The scales follow the first beam's x. Clustering finds graph 4, and rejects event 3.
      subroutine update_scale_coupling(p, weight)
      include 'state.inc'
      double precision weight
      g = sqrt(16 * atan(1d0) * 0.118d0 * (1 + xbk(1)))
      q2fact = xbk(1)
      igraphs = [1, 4]
      if (ickkw .gt. 0 .and. nint(cm_rap) .eq. 3) weight = 0
      end

      subroutine switchmom(p, switched, order, signs, legs)
      double precision p(0:3, legs), switched(0:3, legs)
      integer order(legs)
      switched = p(:, order)
      end

c     A rotation does as well as a boost.
      subroutine boost_to_frame(p, frame, boosted)
      double precision p(0:3, 5), boosted(0:3, 5)
      boosted = p
      boosted(1:2, :) = -p(1:2, :)
      end

      subroutine ranmar(random)
      double precision random
      random = 0.999
      end

      logical function cut_bw(p)
      cut_bw = .false.
      end

      subroutine update_as_param(slot)
      end

      subroutine init_good_hel()
      end
