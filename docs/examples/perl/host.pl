# Stands in for a host: teaches Bridge.pm a rule in one session, and prints the context of the next.
use v5.26;
use experimental 'signatures';
use lib '.';
use Cwd;
use IPC::Open2;
use JSON::PP;
use Time::HiRes qw(sleep time);
use Bridge;

sub core ($op, $input) {
    my $pid = open2(my $replies, my $requests, 'mse-ref');
    my $config = { adapterId => 'my-host', stateRoot => getcwd() . '/state' };
    print $requests encode_json({ config => $config, op => $op, input => $input });
    close $requests;
    my $reply = eval { decode_json(join '', <$replies>) };
    waitpid $pid, 0;
    return $reply;
}

my $bridge = Bridge->new(core => \&core, now => sub () { 1000 * time }, sleep => sub ($ms) { sleep $ms / 1000 });
my %turn = (turnId => '1', origin => 'user');
$bridge->turn_start({ %turn, sessionId => 'monday', prompt => 'From now on always show invoice totals in euros.' });
my $added = $bridge->turn_start({ %turn, sessionId => 'tuesday', prompt => 'Export the invoice totals' });
binmode STDOUT, ':utf8';
say $added->{context};
