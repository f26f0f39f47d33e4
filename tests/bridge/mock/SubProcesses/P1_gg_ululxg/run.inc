c     All that Amplane takes from MadEvent's include files, of which the others are empty here.
      include 'vector.inc'
      integer, parameter :: maxdim = 11, lmaxconfigs = 4
      integer ickkw, frame_id, igraphs(0:1), fbridge_mode, sde_strat
      integer*8 fbridge_pbridge, fbridge_ncbyf1
      double precision g, xbk(2), q2fact(2), small_width_treatment
      double precision fbridge_cbyf1sum, fbridge_cbyf1sum2, fbridge_cbyf1min, fbridge_cbyf1max
      common /run/ g, xbk, q2fact, small_width_treatment, fbridge_cbyf1sum, fbridge_cbyf1sum2,
     &     fbridge_cbyf1min, fbridge_cbyf1max, fbridge_pbridge, fbridge_ncbyf1, ickkw, frame_id,
     &     igraphs, fbridge_mode, sde_strat
      double precision bwcutoff, tmin_for_channel
      common /to_channel_strat/ tmin_for_channel
      common /to_bwcutoff/ bwcutoff
