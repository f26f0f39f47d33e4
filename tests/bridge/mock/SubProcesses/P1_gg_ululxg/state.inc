c     What the mock's routines share. An event's number is its rapidity.
      include 'run.inc'
      integer imirror, iproc, mapconfig(0:4), iconfig, symconf(0:4), isum_hel
      logical multi_channel, set_cm_rap
      double precision cm_rap, omx_ee(2), pol(2), own_values(8)
      common /to_mirror/ imirror, iproc
      common /to_mconfigs/ mapconfig, iconfig
      common /to_symconf/ symconf
      common /to_matrix/ isum_hel, multi_channel
      common /to_cm_rap/ set_cm_rap, cm_rap
      common /to_ee_omx1/ omx_ee
      common /to_polarization/ pol
      common /own/ own_values
