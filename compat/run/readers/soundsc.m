function soundsc(varargin)
% Under nnctrl run, a script goes on if there is no loudspeaker.
  nnctrl_play('soundsc', varargin{:});
end
