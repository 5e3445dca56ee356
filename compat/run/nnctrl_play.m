function nnctrl_play(name, varargin)
% NNCTRL_PLAY  Call Octave's sound or soundsc. A script goes on if there is no loudspeaker.
  try
    nnctrl_reader(name, varargin{:});
  catch failure
    warning('nnctrl:silent', '%s is skipped: %s', name, failure.message);
    warning('off', 'nnctrl:silent');
  end
end
