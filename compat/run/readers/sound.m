function sound(varargin)
% Under nnctrl run, a script goes on if there is no loudspeaker.
  nnctrl_play('sound', varargin{:});
end
